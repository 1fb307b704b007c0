// Curtains of light, each with a bright hem and rays that fade upward.

var<uniform> low: vec4f;
var<uniform> high: vec4f;
// The width of the sky, and its height down to the horizon.
var<uniform> sky: vec2f;

fn ripple(x: f32) -> f32 {
    return 0.5 * sin(x) + 0.3 * sin(x * 2.3 + 1.7) + 0.2 * sin(x * 5.1 + 4.0);
}

fn shade(position: vec2f) -> vec4f {
    let x = position.x / sky.x;
    let y = position.y * 372.0 / sky.y;
    var light = vec3f(0.0);
    for (var curtain = 0.0; curtain < 3.0; curtain += 1.0) {
        let fold = x * (3.0 + curtain) + curtain * 9.0 + time * (0.25 - 0.2 * curtain);
        let hem = 290.0 - 62.0 * curtain - 60.0 * x + 34.0 * ripple(fold);
        let above = hem - y;
        let rays = 0.62 + 0.38 * ripple(x * 34.0 + 5.0 * ripple(fold) + time * 0.6 + above * 0.012);
        let glow = smoothstep(-16.0, 8.0, above) * exp(-max(above, 0.0) / (34.0 + 52.0 * rays));
        let color = mix(low.rgb, high.rgb, saturate(above / 130.0));
        light += color * glow * rays * (0.55 + 0.35 * ripple(fold * 0.7 + 2.0));
    }
    return vec4f(light, 1.0);
}
