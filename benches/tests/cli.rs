//! The program, as a user runs it.

use std::collections::BTreeSet;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_presence-bench"));
    command.args(arguments).env("NO_COLOR", "1");
    command
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[track_caller]
fn stdout(arguments: &[&str]) -> String {
    let Output { status, stdout, stderr } = command(arguments).output().unwrap();
    assert!(status.success() && stderr.is_empty(), "{status}: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

#[track_caller]
fn reports(arguments: &[&str]) -> Vec<Value> {
    serde_json::from_str(&stdout(&[arguments, &["--json"]].concat())).unwrap()
}

#[track_caller]
fn assert_fails(line: &str, code: i32, mentions: &[&str]) {
    let Output { status, stdout, stderr } = command(&[&["--json"], &words(line)[..]].concat()).output().unwrap();
    let stderr = String::from_utf8(stderr).unwrap();
    assert_eq!((status.code(), stdout.len()), (Some(code), 0), "{line}: {stderr}");
    assert!(mentions.iter().all(|mention| stderr.contains(mention)), "{line}: {stderr}");
}

#[test]
fn the_report_names_the_scene_and_its_figures() {
    let text = stdout(&words("--humans 2000 --ticks 5 --simd scalar --threads 1"));
    assert!(text.starts_with("city: 2,000 humans and 200 sensors"), "{text}");
    for part in ["scalar back end, f32, 1 thread, 5 ticks", "Mean tick", "p98", "set calls", "Members", "32 sensors"] {
        assert!(text.contains(part), "{part} is missing from {text}");
    }
}

#[test]
fn the_scenes_of_features_say_what_they_add() {
    let text = stdout(&words("features --humans 400 --ticks 2"));
    for part in ["sensors are boxes", "Passes", "10 instances of that size, in a realm each", "size, side by side"] {
        assert!(text.contains(part), "{part} is missing from {text}");
    }
}

#[test]
fn json_has_one_report_for_each_scene() {
    let reports = reports(&words("all base --humans 300 --ticks 3 --warm-up 0.1 --precision f64"));
    assert_eq!(reports.len(), 11);
    for report in reports {
        assert_eq!(
            [&report["scene"]["humans"], &report["ticks"], &report["precision"]],
            [&json!(300), &json!(3), &json!("f64")]
        );
        assert!(report["members"].as_u64() > Some(0) && report["tick_ms"]["p98"].is_f64(), "{report}");
    }
}

/// Adds the path of every key, such as `tick_ms.mean`.
fn add_keys(value: &Value, path: &str, keys: &mut BTreeSet<String>) {
    value.as_array().into_iter().flatten().for_each(|item| add_keys(item, path, keys));
    for (key, value) in value.as_object().into_iter().flatten() {
        keys.insert(format!("{path}{key}"));
        add_keys(value, &format!("{path}{key}."), keys);
    }
}

/// Scripts read these, so the list may only grow.
#[test]
fn json_has_the_keys_that_were_released() {
    let peers = if cfg!(feature = "peers") { " --peers" } else { "" };
    let mut keys = BTreeSet::new();
    add_keys(&reports(&words(&format!("crowd boxes tiled --humans 50 --ticks 1{peers}"))).into(), "", &mut keys);
    let released = [
        ("", "scene seed ticks simd precision threads threads_started first_tick_ms tick_ms split_ms members counted"),
        ("", "enters_per_tick leaves_per_tick passes_per_tick pairs_tested_per_tick memory_bytes checked peers"),
        ("", "skipped_peers checked.sensors checked.events"),
        ("tick_ms.", "mean median p98 worst"),
        ("split_ms.", "set order scan events other"),
        ("scene.", "name humans sensors centimetres world up_axis radius moving_humans moving_sensors speed swept"),
        ("scene.", "exit_margin linger count_only random_ids shuffled outlier teleported renewed warm_up_ticks"),
        ("scene.", "giants giants.share giants.radius spots spots.share spots.count spots.sigma"),
        ("scene.", "shapes shapes.share shapes.shape instances instances.count instances.side_by_side"),
        ("peers.", "name indexed ticks ratio tick_ms tick_ms.mean tick_ms.median tick_ms.p98 tick_ms.worst"),
        ("skipped_peers.", "name reason"),
    ];
    let expected = released.iter().filter(|(path, _)| cfg!(feature = "peers") || !path.ends_with("peers."));
    let expected = expected.flat_map(|(path, keys)| keys.split(' ').map(move |key| format!("{path}{key}")));
    assert_eq!(keys, expected.collect());
}

/// Scripts type these, so the lists may only grow.
#[test]
fn every_command_option_and_name_that_was_released_is_still_offered() {
    let released = [
        ("-h", "targets costs soak -l --list --json --markdown --chart --svg --patch --peers -V --version --humans"),
        ("-h", "--sensors --world --radius --moving-humans --moving-sensors --speed --exit-margin --linger --thin"),
        ("-h", "--count-only --warm-up --z-up --centimetres --outlier --shuffled -t --ticks --peer-time --seed"),
        ("-h", "--sample -j --threads --simd --precision --max-pairs"),
        ("--list", "base shard city million space crowd view churn still dense nation triggers patrols zones boxes"),
        ("--list", "swept realms tiled"),
        ("targets -h", "-t --ticks -j --threads --shrink idle memory z-up centimetres outlier thin f64 triggers"),
        ("targets -h", "patrols zones count-only boxes swept realms rollback devices reactions senses interest"),
        ("targets -h", "still shuffled floor simd threads snapshots"),
        ("costs -h", "-t --ticks -j --threads --shrink city boxes upright-boxes capsules cylinders tall-cylinders"),
        ("costs -h", "cones prisms compounds box-margin few-boxes swept-boxes count-only-boxes bodies giant-body"),
        ("costs -h", "kinds lists following dwell linger keep-last-tick find-humans find-sensors find-nearest batch"),
        ("soak -h", "-m --minutes --bots --seed --all-lines"),
    ];
    for (line, names) in released {
        let text = stdout(&words(line));
        let offered: Vec<_> = text.split("Examples").next().unwrap().split([' ', ',', '\n']).collect();
        names.split(' ').for_each(|name| assert!(offered.contains(&name), "{name} is missing from {line}"));
    }
}

#[test]
fn one_run_gives_a_table_and_a_chart() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a chart.svg");
    let table = stdout(
        &[&words("base shard --humans 50 --ticks 2 --markdown --chart")[..], &[path.to_str().unwrap()]].concat(),
    );
    let first_cells: Vec<_> = table.lines().map(|line| line.split('|').nth(1).unwrap().trim()).collect();
    assert_eq!(first_cells, ["Scene", "---", "`base`", "`shard`"]);
    assert_eq!(std::fs::read_to_string(path).unwrap().matches("Presence ").count(), 2);
    assert_fails("base --markdown", 2, &["--markdown", "--json"]);
}

/// The library would refuse these runs, with a status of 1.
#[test]
fn a_chart_is_vetted_before_the_run_and_only_written_after_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::create_dir(path("folder.svg")).unwrap();
    std::fs::write(path("old.svg"), "old").unwrap();
    for (name, code) in [("missing/new.svg", 2), ("folder.svg", 2), ("new.png", 2), ("old.svg", 1), ("new.svg", 1)] {
        let Output { status, stderr, .. } =
            command(&words("base --max-pairs 1 --chart")).arg(path(name)).output().unwrap();
        assert_eq!(
            (status.code(), String::from_utf8(stderr).unwrap().contains(name)),
            (Some(code), code == 2),
            "{name}"
        );
    }
    assert_eq!(std::fs::read_to_string(path("old.svg")).unwrap(), "old");
    assert!(!path("new.svg").exists());
}

#[test]
fn the_list_has_every_scene() {
    let text = stdout(&["--list"]);
    let scenes = reports(&["--list"]);
    assert_eq!(scenes.len(), 18);
    assert!(scenes.iter().all(|scene| text.contains(scene["name"].as_str().unwrap())), "{text}");
}

#[test]
fn values_as_people_type_them_give_the_results_of_clean_ones() {
    let outcome = |arguments: &[&str]| {
        let report = &reports(arguments)[0];
        ["scene", "ticks", "simd", "members", "enters_per_tick"].map(|field| report[field].clone())
    };
    assert_eq!(
        outcome(&[" CITY ", "--humans", "2,000", "--ticks", "1e1", "--simd", "Scalar", "--radius", "2 – 9 m"]),
        outcome(&words("city --humans 2000 --ticks 10 --simd scalar --radius 2-9")),
    );
}

#[test]
fn every_change_reaches_the_scene() {
    let line = "--humans 500 --sensors 70 --world 90 --radius 3-4 --moving-humans 50% --moving-sensors none \
                --speed 9 --exit-margin 2 --linger 250ms --warm-up 0.5 --ticks 2";
    let scene = &reports(&words(line))[0]["scene"];
    let expected = json!({
        "humans": 500, "sensors": 70, "world": [90.0, 10.0, 90.0], "radius": [3.0, 4.0], "moving_humans": 0.5,
        "moving_sensors": 0.0, "speed": 9.0, "exit_margin": 2.0, "linger": 0.25, "warm_up_ticks": 30,
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&scene[field], value, "{field}");
    }
    let counting = &reports(&words("base --count-only --ticks 2"))[0];
    assert!(counting["members"] == 0 && counting["counted"].as_u64() > Some(0), "{counting}");
}

#[test]
fn every_variation_reaches_the_scene() {
    let line = "base --ticks 2 --radius 3-4 --z-up --centimetres --outlier --thin --shuffled";
    let scene = &reports(&words(line))[0]["scene"];
    assert_eq!([&scene["world"], &scene["radius"]], [&json!([320_000.0, 1250.0, 3000.0]), &json!([300.0, 400.0])]);
    assert_eq!(scene["up_axis"], "z");
    let text = stdout(&words(line));
    assert!(["radius 300–400 cm", "600 cm/s", "shuffled", "outlier"].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn a_bad_value_is_named_with_its_option() {
    for line in ["--ticks 0", "--humans -5k", "--sensors 268435457", "--speed NaN", "--radius 9-2", "--simd mmx"] {
        assert_fails(line, 2, &words(line));
    }
    assert_fails("base --list", 2, &["--list"]);
    assert_fails("--list --humans 5", 2, &["--list", "--humans"]);
    assert_fails("town", 2, &["town", "city"]);
    assert_fails("base --humans 100M", 2, &["--humans 100000000", "--sensors"]);
}

#[test]
fn a_refusal_by_the_library_is_shown_in_its_own_words() {
    assert_fails("base --simd avx512", 1, &["presence_world_create", "AVX-512", "--simd avx512"]);
    assert_fails("base --max-pairs 3", 1, &["max_pairs, which is 3", "--max-pairs"]);
}

#[test]
fn options_that_peers_cannot_follow_are_refused() {
    for option in ["--linger 2", "--count-only", "--precision f64"] {
        assert_fails(&format!("base --peers {option}"), 2, &["--peers", option]);
    }
}

#[test]
fn peers_run_or_say_how_to_enable_them() {
    if cfg!(feature = "peers") {
        let report = &reports(&words("base --peers --ticks 5"))[0];
        let names: Vec<_> = report["peers"].as_array().unwrap().iter().map(|peer| &peer["name"]).collect();
        assert_eq!(names, ["grid", "kiddo", "parry Bvh", "Rapier", "loop"]);
        let hurried = &reports(&words("base --peers --ticks 9 --peer-time 0 --exit-margin 1"))[0];
        assert!(hurried["peers"][0]["ticks"].as_u64() <= Some(4) && hurried["skipped_peers"][0]["name"] == "Rapier");
        for report in reports(&words("features --peers --humans 200 --ticks 2")) {
            assert!(report["peers"] == json!([]) && report["skipped_peers"][4]["reason"].is_string(), "{report}");
        }
    } else {
        assert_fails("base --peers", 2, &["--features peers"]);
    }
}

/// Which bars are met depends on the machine, so the status need only agree with the table.
#[test]
fn every_target_is_measured_or_says_why_not() {
    let Output { status, stdout, stderr } = command(&words("targets --shrink 300 --ticks 2")).output().unwrap();
    let table = String::from_utf8(stdout).unwrap();
    assert_eq!(table.matches("\n| `").count(), 56, "{table}{}", String::from_utf8_lossy(&stderr));
    assert_eq!(status.code(), Some(table.contains("missed").into()));
    assert_eq!(table.matches("skipped | needs the cargo feature").count(), if cfg!(feature = "peers") { 0 } else { 4 });
}

#[test]
fn names_select_targets() {
    let table = stdout(&words("targets Still,memory memory --shrink 300 --ticks 2"));
    let names: Vec<_> = table.split("\n| `").skip(1).map(|row| row.split('`').next().unwrap()).collect();
    assert_eq!(names, ["memory", "still"]);

    let Output { status, stderr, .. } = command(&words("targets speed")).output().unwrap();
    assert!(status.code() == Some(2) && String::from_utf8(stderr).unwrap().contains("idle, memory"));
    assert_fails("targets", 2, &["must come first"]);
}

#[test]
fn every_option_has_a_cost_and_every_tick_a_size() {
    let table = stdout(&words("costs --shrink 300 --ticks 2"));
    let rows: Vec<Vec<_>> = table.split("\n| `").skip(1).map(|row| row.split(" | ").collect()).collect();
    let (ticks, queries) = rows.split_at(21);
    let is_figure = |cell: &str| cell.replace(',', "").parse::<f64>().is_ok_and(|figure| figure > 0.0);
    assert!(ticks.iter().all(|row| row[2].ends_with('×') && is_figure(row[3]) && is_figure(row[4])), "{table}");
    assert!(queries.len() == 4 && queries.iter().all(|row| row[2].ends_with(" µs")), "{table}");
}

#[test]
fn names_select_costs() {
    let table = stdout(&words("costs batch Tall_Cylinders --shrink 1 --ticks 1"));
    let names: Vec<_> = table.split("\n| `").skip(1).map(|row| row.split('`').next().unwrap()).collect();
    assert_eq!(names, ["tall-cylinders", "batch"]);

    let Output { status, stderr, .. } = command(&words("costs idle")).output().unwrap();
    assert!(status.code() == Some(2) && String::from_utf8(stderr).unwrap().contains("the costs are city, boxes"));
    assert_fails("costs", 2, &["must come first"]);
}

#[test]
fn the_soak_prints_some_probe_lines_or_all_and_a_summary() {
    let lines = |text: &str| ["\n[small/bot-", "\n[large/bot-"].map(|tag| text.matches(tag).count());
    let (some, all) = (stdout(&["soak"]), stdout(&words("soak --minutes 1 --bots 8 --seed 2 --all-lines")));
    assert_eq!([lines(&some), lines(&all)], [[6; 2], [8 * 60; 2]], "{some}");
    for part in ["24 bots for 1 minute", "stuck=0", "| Teleports |", "| Memory at the end |", "No faults"] {
        assert!(some.contains(part), "{part} is missing from {some}");
    }

    for line in ["soak --bots 7", "soak --minutes 0"] {
        let Output { status, stderr, .. } = command(&words(line)).output().unwrap();
        assert!(status.code() == Some(2) && String::from_utf8(stderr).unwrap().contains(words(line)[1]));
    }
    assert_fails("soak", 2, &["must come first"]);
}

/// What the program says of a picture, and the number of lines or dots of each kind in it.
fn picture(line: &str) -> (String, [usize; 4]) {
    let folder = tempfile::tempdir().unwrap();
    let Output { status, stdout, stderr } = command(&words(line)).current_dir(&folder).output().unwrap();
    assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
    let said = String::from_utf8(stdout).unwrap();
    let text = std::fs::read_to_string(folder.path().join(said.split(": ").next().unwrap())).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let marks = |id| {
        let path = document.descendants().find(|node| node.attribute("id") == Some(id)).unwrap();
        path.attribute("d").unwrap().matches(['L', 'h']).count()
    };
    (said, ["humans", "empty", "occupied", "lingering"].map(marks))
}

#[test]
fn a_picture_has_the_humans_and_the_sensors_of_its_patch_by_state() {
    let (said, [humans, empty, occupied, lingering]) = picture("base --linger 5 --patch 1km --svg");
    assert_eq!(said, "world.svg: base from above, 200 m across: 64 humans and 1,000 sensors\n");
    assert!(humans == 64 && empty > occupied && occupied > lingering && lingering > 0);

    let (said, plain) = picture("boxes --humans 3000 --ticks 2 --patch 50 --svg=a&b.SVG");
    assert!(said.starts_with("a&b.SVG: boxes from above, 50 m across") && plain[0] > 50 && plain[2] > 50, "{said}");
    assert_eq!(plain[3], 0, "nobody lingers");
    for line in ["city --z-up", "city --centimetres", "realms", "tiled", "space", "crowd"] {
        let (said, [humans, empty, occupied, _]) = picture(&format!("{line} --humans 3000 --ticks 2 --svg"));
        assert!(humans > 0 && empty + occupied > 0, "{line}: {said}");
    }
}

#[test]
fn a_picture_that_cannot_be_drawn_is_refused() {
    for (line, cause) in [
        ("base city --svg", "one scene, but 2"),
        ("--svg base", "--svg base: the file's name must end in .svg"),
        ("base --svg no/such/folder.svg", "cannot be written"),
        ("base --svg --patch 0", "at least"),
        ("base --patch 50", "--svg"),
        ("base --sensors 60k --ticks 1 --patch 200 --svg", "over 50000 sensors"),
    ] {
        let Output { status, stderr, .. } = command(&words(line)).output().unwrap();
        let stderr = String::from_utf8(stderr).unwrap();
        assert!(status.code() == Some(2) && stderr.contains(cause), "{line}: {stderr}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in ["base --ticks 2", "base --ticks 2 --json", "--list", "--help", "targets", "costs", "soak"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let Output { status, stderr, .. } = command(&words(line)).stdout(writer).output().unwrap();
        assert!(status.success() && stderr.is_empty(), "{line}: {}", String::from_utf8_lossy(&stderr));
    }
}
