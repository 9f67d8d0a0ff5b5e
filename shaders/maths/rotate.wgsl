import package::maths::direction::direction_of;
import spume::math::turning;

fn evaluate(p: Point, in: Inputs) -> Outputs {
    let turned = turning(in.rotation) * in.vector;
    return Outputs(turned, direction_of(turned));
}
