//! The kernel's layers that the systems use. Snapshots hold these numbers.

use presence_kernel::Layer;

pub(crate) const DEVICES: Layer = Layer(128);
pub(crate) const REACTIONS: Layer = Layer(129);
pub(crate) const VOLUMES: Layer = Layer(130);
pub(crate) const SAFE_ZONES: Layer = Layer(131);
