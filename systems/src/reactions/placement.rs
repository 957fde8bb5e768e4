//! Where a box or a sphere lies, from its owner's transform and its own.

use presence_kernel::Shape;
use presence_kernel::toolkit::{NO_ROTATION, axes, is_rotation};

use crate::input::Draft;
use crate::vectors::largest;

/// A side that is scaled to less than this is none, in either precision.
const THINNEST: f64 = 1e-30;

/// The fields are the columns of the same names.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub rotation: [f64; 4],
    pub scale: [f64; 3],
    pub offset: [f64; 3],
    pub turn: [f64; 4],
    pub size: [f64; 3],
    pub radius: f64,
}

impl Placement {
    pub const NEW: Self = Self {
        rotation: NO_ROTATION,
        scale: [1.0; 3],
        offset: [0.0; 3],
        turn: NO_ROTATION,
        size: [0.0; 3],
        radius: 0.0,
    };

    /// Whether a set call could have made it.
    pub fn is_possible(&self) -> bool {
        is_rotation(self.rotation)
            && is_rotation(self.turn)
            && self.scale.iter().chain(&self.offset).all(|number| number.is_finite())
            && self.size.iter().chain([&self.radius]).all(|&length| length >= 0.0)
    }

    /// From the owner to the centre, along the world's axes.
    pub fn arm(&self) -> [f64; 3] {
        if self.offset == [0.0; 3] {
            return [0.0; 3];
        }
        let ([x, y, z], own) = (axes(self.rotation), [0, 1, 2].map(|axis| self.offset[axis] * self.scale[axis]));
        [0, 1, 2].map(|along| (x[along] * own[0] + y[along] * own[1]) + z[along] * own[2])
    }

    pub fn sphere(&self) -> Draft {
        let least = self.scale.iter().fold(f64::INFINITY, |least, scale| scale.abs().min(least));
        Draft { radius: if least == 0.0 { 0.0 } else { self.radius * least }, ..Draft::default() }
    }

    /// One that is scaled to nothing is an empty draft.
    pub fn cuboid(&self) -> Option<Draft> {
        let size = [0, 1, 2].map(|axis| self.size[axis] * self.scale[axis].abs());
        let rotation = product(self.rotation, self.turn);
        size.iter().all(|&side| side >= THINNEST).then(|| Draft {
            shape: Shape::BOX,
            size,
            rotation,
            ..Draft::default()
        })
    }
}

/// The turn by `inner` and then by `outer`. Each is first divided by its largest number, so that nothing overflows.
fn product(outer: [f64; 4], inner: [f64; 4]) -> [f64; 4] {
    let [[x, y, z, w], [i, j, k, r]] = [outer, inner].map(|rotation| {
        let largest = largest(&rotation);
        rotation.map(|part| part / largest)
    });
    [
        (w * i + x * r) + (y * k - z * j),
        (w * j + y * r) + (z * i - x * k),
        (w * k + z * r) + (x * j - y * i),
        (w * r - x * i) - (y * j + z * k),
    ]
}
