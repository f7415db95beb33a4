// The shaders that draw a GpuScene. include/tilereel/gpu.hpp describes their input.

/** @import { Context } from "../webgl.js" */

export const PAGE_SIDE = 2048; // Every WebGL has textures this large.
export const TABLE_UNIT = 1; // A page is on texture unit 0.

const VERTEX_SHADER = `
attribute vec4 corner;
attribute vec2 track;
uniform sampler2D table;
uniform vec2 tableSize;
uniform vec2 toClip[3];
uniform vec3 chunk; // Its offset, and its page's byte in the table.
varying vec2 texel;
#if LIGHTS
varying vec2 spot;
#endif
void main() {
  vec4 bytes = floor(texture2D(table, (track + 0.5) / tableSize) * 255.0 + 0.5);
  float high = floor(bytes.b / 16.0);
  texel = (bytes.rg + 256.0 * vec2(bytes.b - 16.0 * high, high) + corner.zw) / ${PAGE_SIDE}.0;
  vec2 at = corner.xy + chunk.xy;
  at = bytes.a == chunk.z ? at.x * toClip[0] + at.y * toClip[1] + toClip[2] : vec2(2.0);
  gl_Position = vec4(at, 0.0, 1.0);
#if LIGHTS
  spot = 0.5 + vec2(0.5, -0.5) * at;
#endif
}`;

const FRAGMENT_SHADER = `
precision highp float;
uniform sampler2D page;
uniform vec4 tint;
uniform vec3 glow;
varying vec2 texel;
#if LIGHTS
uniform vec4 lights[2 + 3 * LIGHTS];
varying vec2 spot;
vec3 light() {
  vec3 sum = lights[1].rgb;
  for (int index = 0; index < LIGHTS; index++) {
    if (float(index) >= lights[0].z) break;
    vec4 lamp = lights[2 + 3 * index], cone = lights[4 + 3 * index];
    vec3 ray = vec3(spot * lights[0].xy - lamp.xy, lamp.z);
    float reach = max(length(ray), 0.001);
    float aim = dot(ray.xy, cone.xy) / max(length(ray.xy), 0.001);
    float share = max(0.0, 1.0 - reach * reach / (lamp.w * lamp.w)) * smoothstep(cone.z, cone.w, aim);
    sum += lights[3 + 3 * index].rgb * share * lamp.z / reach;
  }
  return sum;
}
#endif
void main() {
  vec4 color = texture2D(page, texel) * tint;
  color.rgb += glow;
#if LIGHTS
  color.rgb *= light();
#endif
  gl_FragColor = vec4(color.rgb, 1.0) * color.a;
}`;

/** @param {Context} gl @param {number} lights The most that it takes. With 0, it draws unlit. */
export function linkProgram(gl, lights) {
  const program = gl.createProgram();
  for (const [type, source] of /** @type {const} */ ([
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(type));
    gl.shaderSource(shader, `#define LIGHTS ${lights}${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.bindAttribLocation(program, 0, "corner");
  gl.bindAttribLocation(program, 1, "track");
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`the shaders were refused: ${gl.getProgramInfoLog(program)}`);
  }
  const place = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
  gl.useProgram(program);
  gl.uniform1i(place("table"), TABLE_UNIT);
  return {
    program,
    tableSize: place("tableSize"),
    toClip: place("toClip"),
    chunk: place("chunk"),
    tint: place("tint"),
    glow: place("glow"),
    lights: place("lights"),
    /** The values of `tableSize`, `toClip`, `glow` and `tint`, in that order, as they were last set. */
    held: new Float64Array(16).fill(NaN),
  };
}
