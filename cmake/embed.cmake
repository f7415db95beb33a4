# cmake -D ROOT=folder -D FILES=a,b -D OUTPUT=file.cpp -P embed.cmake
string(REPLACE "," ";" names "${FILES}")
set(index 0)
foreach(name IN LISTS names)
  file(READ ${ROOT}/${name} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  string(APPEND arrays "const unsigned char file${index}[] = {${bytes}};\n")
  string(APPEND entries
         "{\"${name}\", {reinterpret_cast<const char*>(file${index}), sizeof file${index}}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(
  WRITE ${OUTPUT}
  "#include \"embedded.hpp\"
namespace {
${arrays}}
const std::map<std::string_view, std::string_view>& tilereel::editor::embedded_files() {
static const std::map<std::string_view, std::string_view> files{
${entries}};
return files;
}
")
