//! Shows the library's outlines of the sensors, as one mesh of lines in each viewport that has any.

use std::collections::HashMap;

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::node::InternalMode;
use godot::classes::{ArrayMesh, ClassDb};
use godot::obj::IndexEnum;
use godot::prelude::*;
use presence_kernel::{Layer, Result, Segment, SensorState};

use crate::stage::Stage;

#[derive(Default)]
pub struct Outlines {
    segments: Vec<Segment>,
    by_viewport: HashMap<InstanceId, Sheet>,
    /// Whether the sheets have lines that their meshes lack.
    is_traced: bool,
    is_shown: bool,
}

#[derive(Default)]
struct Sheet {
    points: Vec<Vector3>,
    colours: Vec<Color>,
    /// The viewport owns the node, and frees it with itself.
    shown: Option<(InstanceId, Gd<ArrayMesh>)>,
}

impl Outlines {
    pub fn trace(&mut self, stage: &mut Stage) -> Result {
        if !std::mem::take(&mut stage.needs_drawing) && self.is_shown {
            return Ok(());
        }
        (self.is_traced, self.is_shown) = (true, true);
        for realm in stage.realms.in_use() {
            let draw = |out: &mut [Segment]| stage.world.draw_sensors(Layer::HOST, [0.0; 3], f64::INFINITY, realm, out);
            let count = draw(&mut self.segments)? as usize;
            if count > self.segments.len() {
                self.segments.resize(count, Segment::default());
                draw(&mut self.segments)?;
            }
            for outline in self.segments[..count].chunk_by(|a, b| a.sensor == b.sensor) {
                let sensor = stage.node::<Node3D>(outline[0].sensor).filter(|sensor| sensor.is_visible_in_tree());
                let Some(viewport) = sensor.and_then(|sensor| sensor.get_viewport()) else { continue };
                let sheet = self.by_viewport.entry(viewport.instance_id()).or_default();
                let ends = outline.iter().flat_map(|segment| [segment.from, segment.to]);
                sheet.points.extend(ends.map(|end| Vector3::from_array(end.map(|length| length as f32))));
                sheet.colours.resize(sheet.points.len(), colour(outline[0].state));
            }
        }
        Ok(())
    }

    /// Adding a node can run scripts, so this is apart from `trace`, which borrows the stage.
    pub fn show(&mut self) {
        if std::mem::take(&mut self.is_traced) {
            self.by_viewport.retain(|&viewport, sheet| sheet.show(viewport));
        }
    }

    pub fn hide(&mut self) {
        self.is_shown = false;
        self.by_viewport.drain().for_each(|(_, sheet)| sheet.remove());
    }
}

impl Sheet {
    /// Moves the lines into the mesh, and says whether there were any.
    fn show(&mut self, viewport: InstanceId) -> bool {
        let Some(viewport) = find(viewport).filter(|_| !self.points.is_empty()) else {
            self.remove();
            return false;
        };
        let kept = self.shown.take().filter(|(node, _)| node.lookup_validity());
        let (_, mesh) = self.shown.insert(kept.unwrap_or_else(|| add_mesh(viewport)));
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        arrays.set(ArrayType::VERTEX.to_index(), &PackedVector3Array::from(&*self.points).to_variant());
        arrays.set(ArrayType::COLOR.to_index(), &PackedColorArray::from(&*self.colours).to_variant());
        mesh.clear_surfaces();
        mesh.add_surface_from_arrays(PrimitiveType::LINES, &arrays);
        self.points.clear();
        self.colours.clear();
        true
    }

    fn remove(&self) {
        if let Some(mut node) = self.shown.as_ref().and_then(|(node, _)| find(*node)) {
            node.queue_free();
        }
    }
}

fn find(node: InstanceId) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(node).ok()
}

/// Materials and mesh instances are not among the classes that are bound, so they are made and set by name.
fn add_mesh(mut viewport: Gd<Node>) -> (InstanceId, Gd<ArrayMesh>) {
    const UNSHADED: i32 = 0;
    const NO_SHADOW: i32 = 0;
    let mut material: Gd<Resource> = ClassDb::singleton().instantiate("StandardMaterial3D").to();
    material.set("shading_mode", &UNSHADED.to_variant());
    for flag in ["vertex_color_use_as_albedo", "vertex_color_is_srgb", "disable_fog"] {
        material.set(flag, &true.to_variant());
    }
    let mesh = ArrayMesh::new_gd();
    let mut node: Gd<Node> = ClassDb::singleton().instantiate("MeshInstance3D").to();
    node.set("name", &"PresenceOutlines".to_variant());
    node.set("mesh", &mesh.to_variant());
    node.set("material_override", &material.to_variant());
    node.set("cast_shadow", &NO_SHADOW.to_variant());
    let id = node.instance_id();
    viewport.add_child_ex(&node).internal(InternalMode::BACK).done();
    (id, mesh)
}

fn colour(state: SensorState) -> Color {
    match state {
        SensorState::EMPTY => Color::DEEP_SKY_BLUE,
        SensorState::OCCUPIED => Color::GREEN,
        SensorState::LINGERING => Color::ORANGE,
        _ => Color::GRAY,
    }
}
