fn evaluate(p: Point, in: Inputs) -> Outputs {
    let four = vec4f(in.x, in.y, in.z, in.w);
    return Outputs(four.xy, four.xyz, four);
}
