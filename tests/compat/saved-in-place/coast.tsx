<?xml version="1.0" encoding="UTF-8"?>
<tileset name="coast" tilewidth="16" tileheight="16" tilecount="72" columns="12">
 <image source="coast.png" width="192" height="96"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="100"/>
   <frame tileid="3" duration="70"/>
   <frame tileid="6" duration="100"/>
  </animation>
 </tile>
 <tile id="1">
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="4" duration="70"/>
   <frame tileid="7" duration="100"/>
  </animation>
 </tile>
 <tile id="12">
  <properties>
   <property name="anim_clip" value="coast-1"/>
  </properties>
  <animation>
   <frame tileid="12" duration="100"/>
   <frame tileid="15" duration="100"/>
  </animation>
 </tile>
 <tile id="48">
  <animation>
   <frame tileid="48" duration="100"/>
   <frame tileid="49" duration="100"/>
   <frame tileid="50" duration="100"/>
   <frame tileid="51" duration="0"/>
  </animation>
 </tile>
</tileset>
