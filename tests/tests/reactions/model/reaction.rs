//! One reaction of the model: its values, and where its shape lies.

use super::*;

/// A human's id, and how often that id had been removed before.
pub type Member = (u64, u64);

#[derive(Clone, Debug, Default)]
pub struct Reaction {
    pub reals: BTreeMap<&'static str, f64>,
    pub wholes: BTreeMap<&'static str, u64>,
    pub tags: BTreeMap<&'static str, Vec<Tag>>,
    pub volume_tag: Option<u64>,
    /// By human: who that was when a tick first saw the report.
    pub reports: BTreeMap<u64, Option<Member>>,
    /// These two are as of the last tick.
    pub members: BTreeSet<Member>,
    pub was_solid: bool,
}

/// Turns a point by a quaternion of any length.
fn turned(point: [f64; 3], [x, y, z, w]: [f64; 4]) -> [f64; 3] {
    let pure = [point[0], point[1], point[2], 0.0];
    let result = product(product([x, y, z, w], pure), [-x, -y, -z, w]);
    [0, 1, 2].map(|axis| result[axis] / (x * x + y * y + z * z + w * w))
}

/// The second rotation, and then the first.
fn product([x, y, z, w]: [f64; 4], [a, b, c, d]: [f64; 4]) -> [f64; 4] {
    let real = w * d - x * a - y * b - z * c;
    [w * a + x * d + y * c - z * b, w * b - x * c + y * d + z * a, w * c + x * b - y * a + z * d, real]
}

impl Reaction {
    pub fn get<const N: usize>(&self, group: Group<N>) -> [f64; N] {
        group.map(|name| match (self.reals.get(name), name) {
            (Some(&value), _) => value,
            (None, "x") => f64::NAN,
            (None, "rotation_w" | "turn_w" | "scale_x" | "scale_y" | "scale_z") => 1.0,
            (None, _) => 0.0,
        })
    }

    pub fn whole(&self, name: &str) -> u64 {
        self.wholes.get(name).copied().unwrap_or(0)
    }

    pub fn is(&self, shape: u32) -> bool {
        self.whole("shape") == shape.into()
    }

    pub fn has(&self, flag: u32) -> bool {
        self.whole("flags") & u64::from(flag) != 0
    }

    pub fn is_valid(&self) -> bool {
        let is_finite = |values: &[f64]| values.iter().all(|value| value.is_finite());
        [ROTATION, TURN].iter().all(|&group| is_finite(&self.get(group)) && self.get(group) != [0.0; 4])
            && is_finite(&[self.get(SCALE), self.get(OFFSET)].concat())
            && self.get(["radius"])[0] >= 0.0
            && self.get(SIZE).iter().all(|&size| size > 0.0 || size == 0.0 && !self.is(BOX))
            && self.whole("shape") <= NONE.into()
            && self.whole("flags") <= (DISABLED | EACH_HUMAN).into()
    }

    /// Its sphere or box in the world, if anybody can be within one.
    pub fn solid(&self) -> Option<Shape> {
        let (scale, rotation) = (self.get(SCALE), self.get(ROTATION));
        let scaled = |group| [0, 1, 2].map(|axis| self.get::<3>(group)[axis] * scale[axis]);
        let (size, offset) = (scaled(SIZE).map(f64::abs), turned(scaled(OFFSET), rotation));
        let shape = if self.is(SPHERE) {
            Shape::sphere(self.get(["radius"])[0] * scale.map(f64::abs).into_iter().fold(f64::INFINITY, f64::min))
        } else if self.is(BOX) && size.iter().all(|&size| size >= 1e-30) {
            Shape::cuboid(size).turned(product(rotation, self.get(TURN)))
        } else {
            return None;
        };
        (!self.has(DISABLED)).then(|| shape.at([0, 1, 2].map(|axis| self.get(POSITION)[axis] + offset[axis])))
    }

    /// Whom its tags fire for, when the members go from `from` to `to`. Swap the two for the leave tags.
    pub fn comers(&self, from: &BTreeSet<Member>, to: &BTreeSet<Member>) -> Vec<u64> {
        let most = if self.has(EACH_HUMAN) { usize::MAX } else { from.is_empty().into() };
        to.difference(from).take(most).map(|member| member.0).collect()
    }
}
