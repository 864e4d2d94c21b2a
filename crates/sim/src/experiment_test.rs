use super::*;
use crate::testing::{demo, experiment, figure, run, yard};

fn against_baseline() -> Experiment {
    let mut experiment = experiment();
    experiment.arms[0].baseline = true;
    experiment
}

#[test]
fn a_seed_gives_the_same_figures_on_any_number_of_threads_and_another_seed_others() {
    let (map, experiment) = (demo(), Experiment { runs: 3, bots: 4, ..against_baseline() });
    let figures = run(&experiment, &map);
    let rounds = AtomicUsize::new(0);
    let count = || _ = rounds.fetch_add(1, Ordering::Relaxed);
    assert_eq!(experiment.run(&Arena::new(&map.stored()).unwrap(), 3, None, &count).unwrap(), figures);
    assert_eq!(rounds.into_inner(), 2 * 3);
    assert_ne!(run(&Experiment { seed: 2, ..experiment }, &map), figures);
}

#[test]
fn equal_arms_differ_by_exactly_nothing_although_their_runs_do() {
    let figures = run(&experiment(), &demo());
    let counted: Vec<_> = figures.iter().filter(|figure| figure.arms[0].value.is_some()).collect();
    assert_eq!(counted.len(), figures.len());
    for figure in counted {
        assert_eq!((figure.difference.value, figure.difference.interval), (Some(0.0), Some([0.0; 2])));
    }
    assert!(figure(&figures, "deaths").arms[0].interval.is_some_and(|[low, high]| low < high));
}

#[test]
fn swapping_the_arms_swaps_the_figures() {
    let (map, mut experiment) = (yard().build("yard").unwrap(), Experiment { runs: 1, ..experiment() });
    experiment.arms[0].settings.tactics.reservation_cost = 0.0;
    experiment.arms[1].settings.tactics.reservation_cost = 500.0;
    let figures = run(&experiment, &map);
    let [none, some] = figure(&figures, "detour").arms.map(|arm| arm.value.unwrap());
    // Two ways of one cost may give lines of slightly different lengths.
    assert!(none.abs() < some / 10.0, "{none} and {some}");

    experiment.arms.reverse();
    for (figure, swapped) in figures.iter().zip(run(&experiment, &map)) {
        assert_eq!(figure.arms, [swapped.arms[1], swapped.arms[0]], "{}", figure.name);
    }
}

#[test]
fn only_the_baseline_passes_over_cover_for_its_deaths() {
    let figures = run(&Experiment { runs: 1, rounds: 2, ..against_baseline() }, &demo());
    let [baseline, ours] = figure(&figures, "attack_passed_for_deaths").arms.map(|arm| arm.value.unwrap());
    assert!(baseline > 0.0 && ours == 0.0, "{baseline} and {ours}");
    let rounds: Vec<_> = figures.iter().filter_map(|figure| figure.round).collect();
    assert_eq!(rounds, [1, 2]);
}

#[test]
fn counts_out_of_range_are_refused_with_their_limits() {
    let message = |experiment: Experiment| experiment.check().unwrap_err().to_string();
    assert_eq!(
        message(Experiment { bots: 1, ..experiment() }),
        "the number of bots must be from 2 to 255, not 1"
    );
    assert!(message(Experiment { bots: 256, ..experiment() }).contains("bots"));
    assert!(message(Experiment { rounds: 0, ..experiment() }).contains("rounds"));
    assert!(message(Experiment { runs: usize::MAX, ..experiment() }).contains("runs"));
    assert!(Experiment { bots: 255, rounds: 100, runs: 1000, ..experiment() }.check().is_ok());
}
