//! Arrays of shapes, whose stride is the `struct_size` of the first.

use presence_tests::Shape;

use super::*;

#[derive(Clone, Copy)]
#[repr(C)]
struct Newer(PresenceShape, [u64; 4]);

#[test]
fn an_array_of_longer_shapes_is_read_at_its_own_stride() {
    let mut world = World::new(Config::with_threads(1));
    world.call(&Call::Set(Rows::humans(&[1, 2, 3]).with(X, [10.0, 20.0, 30.0]))).unwrap();
    world.call(&Call::Set(Rows::sensors(&[1]).all(X, 0.0))).unwrap();
    let spheres = [10.0, 30.0].map(|x| Shape::sphere(1.0).at([x, 0.0, 0.0]));
    let struct_size = size_of::<Newer>() as u32;
    let parts = spheres.each_ref().map(|sphere| Newer(PresenceShape { struct_size, ..sphere.raw() }, [0; 4]));
    assert_eq!(unsafe { presence_set_parts(world.pointer(), 1, parts.as_ptr().cast(), 2) }, PRESENCE_OK);
    world.call(&Call::Tick(0.1)).unwrap();
    assert_eq!(world.results().enters, [(1, 1), (1, 3)]);
}

#[test]
fn a_later_shape_without_its_size_is_refused() {
    without_effect(|world| {
        let sphere = Shape::sphere(0.5);
        let parts = [sphere.raw(), PresenceShape { struct_size: 0, ..sphere.raw() }];
        let status = unsafe { presence_set_parts(world.pointer(), 1, parts.as_ptr(), 2) };
        refused(status, INVALID, &["parts", "1", "struct_size is 0"]);
    });
}
