//! The same scene in another guise. None of these should change what a tick costs by much.

use super::{Giants, Scene, Spots};

/// Where the outlier is parked, in the scene's own unit.
pub const OUTLIER: [f32; 3] = [1e7, -1e7, -1e7];

/// A thin world is this many times as long, and as many times as narrow.
const STRETCH: f32 = 16.0;

impl Scene {
    /// Swaps the up axis with z. A world that is not flat stays as it is.
    #[must_use]
    pub fn with_z_up(mut self) -> Self {
        self.world.swap(self.up_axis.unwrap_or(2), 2);
        Self { up_axis: self.up_axis.map(|_| 2), ..self }
    }

    /// Every length and speed of a scene in metres, times 100.
    #[must_use]
    pub fn in_centimetres(self) -> Self {
        let convert = |metres: f32| metres * 100.0;
        Self {
            centimetres: true,
            world: self.world.map(convert),
            radius: self.radius.map(convert),
            giants: self.giants.map(|giants| Giants { radius: giants.radius.map(convert), ..giants }),
            spots: self.spots.map(|spots| Spots { sigma: convert(spots.sigma), ..spots }),
            speed: convert(self.speed),
            exit_margin: convert(self.exit_margin),
            body_radius: convert(self.body_radius),
            giant_body: convert(self.giant_body),
            ..self
        }
    }

    /// One metre, in the scene's unit.
    pub fn metre(&self) -> f32 {
        if self.centimetres { 100.0 } else { 1.0 }
    }

    /// A long, thin world of the same area and height.
    #[must_use]
    pub fn thin(mut self) -> Self {
        let [length, width] = self.level_axes();
        self.world[length] *= STRETCH;
        self.world[width] /= STRETCH;
        self
    }
}
