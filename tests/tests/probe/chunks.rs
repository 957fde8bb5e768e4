//! Cells, chunks and orphans.

use super::*;

#[test]
fn a_cell_has_its_lower_edges_and_any_axis_may_be_up() {
    let place = || [Update(Sheet::new([0]).at([64.0, -64.0, -128.5]))];
    for (up_axis, cell) in [(0, "1,0,-3"), (1, "0,-1,-3"), (2, "1,0,-3"), (3, "1,-1,0")] {
        Client::with(sized!(PresenceProbeDef, up_axis: up_axis)).expect(place(), &format!("cell={cell}"));
    }
    let cubes = sized!(PresenceProbeDef, flags: PRESENCE_NOT_PLANAR.into(), cell_size: 10.0);
    Client::with(cubes).expect(place(), "cell=6,-7,-13");
}

#[test]
fn a_planar_chunk_is_a_column_and_any_other_a_cube() {
    let steps = || [Spawn(Sheet::new([1]).at([1.0, 100.0, 1.0])), Load(vec![[0, 0, 0], [0, -5, 0]])];
    Client::new().expect(steps(), "chunks=1 orphans=0");
    Client::with(sized!(PresenceProbeDef, flags: PRESENCE_NOT_PLANAR.into())).expect(steps(), "chunks=2 orphans=1");
}

#[test]
fn there_are_no_orphans_until_a_chunk_has_been_loaded() {
    let mut client = Client::new();
    client.expect([Spawn(at(1, 5.0)), Load(vec![]), Unload(vec![[0; 3]])], "chunks=0 orphans=0");
    client.expect([Load(vec![[0; 3]; 2]), Load(vec![[0; 3]])], "chunks=1 orphans=0");
    client.expect([Unload(vec![[0; 3]])], "chunks=0 orphans=1");
}

#[test]
fn a_place_past_the_last_chunk_is_not_in_it() {
    let (mut client, edge) = (Client::new(), 64.0 * 2_f64.powi(31));
    client.expect([Spawn(at(1, edge - 1.0)), Load(vec![[i32::MAX, 0, 0]])], "orphans=0");
    client.expect([Update(at(1, edge))], "orphans=1");
}

#[test]
fn a_larger_radius_excuses_an_orphan_only_where_nothing_else_would_be_held() {
    let mut client = Client::new();
    client.expect([Spawn(at(1, 136.0).all("exit_radius", 500.0)), Load(vec![[0; 3]])], "orphans=1");
    client.expect([Update(at(1, 137.0))], "orphans=0");
    client.expect([Update(at(1, 525.0))], "orphans=1 beyond=1");
}
