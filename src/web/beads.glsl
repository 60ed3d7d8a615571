// Both shaders for beads. `lighting` and `coverage` in draw/beads.rs are the same formulas.

precision highp float;
uniform float radius;

#ifdef VERTEX
layout(location = 0) in vec2 centre;
layout(location = 1) in float shade;
uniform float ratio;
uniform vec2 screen;
uniform sampler2D colours;
flat out vec3 colour;
flat out vec2 middle;

void main() {
  middle = vec2(centre.x * ratio, screen.y - centre.y * ratio);
  colour = texelFetch(colours, ivec2(shade, 0), 0).rgb;
  gl_Position = vec4(2.0 * middle / screen - 1.0, 0.0, 1.0);
  gl_PointSize = 2.0 * radius + 1.5;
}
#else
flat in vec3 colour;
flat in vec2 middle;
out vec4 pixel;

void main() {
  vec2 offset = (gl_FragCoord.xy - middle) * vec2(1.0, -1.0);
  vec2 from_light = offset / radius + 0.35;
  float relief = clamp((radius - 1.5) / 3.0, 0.0, 1.0);
  float rim = clamp(length(offset) - 0.93 * radius + 1.0, 0.0, 1.0);
  float light = 1.0 + relief * (0.13 - 0.15 * dot(from_light, from_light) - 0.12 * rim);
  pixel = vec4(min(colour * light, 1.0), 1.0) * clamp(radius + 0.5 - length(offset), 0.0, 1.0);
}
#endif
