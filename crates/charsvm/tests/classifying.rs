//! Fitting and predicting, through the public interface.

use charsvm::*;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// A context and its class. The word before tells the class, except that a share `noise` of labels are drawn afresh.
fn data(count: usize, classes: usize, noise: f64, seed: u64) -> Vec<(String, usize)> {
    let mut random = SplitMix64::seed_from_u64(seed);
    let mut one = || {
        let class = random.gen_range(0..classes);
        let left = format!(
            "w{} w{} {} ",
            random.gen_range(0..99),
            random.gen_range(0..99),
            ["oxygen", "joints", "echo"][class]
        );
        (left, if random.gen_bool(noise) { random.gen_range(0..classes) } else { class })
    };
    (0..count).map(|_| one()).collect()
}

fn examples(data: &[(String, usize)]) -> Vec<Example<'_>> {
    (0..)
        .zip(data)
        .map(|(group, (left, class))| Example { context: Context::new(left, ""), class: *class, group })
        .collect()
}

#[test]
fn confidence_matches_accuracy_on_new_notes() {
    for (classes, noise) in [(2, 0.0), (2, 0.5), (3, 0.3)] {
        let model = Params::new().fit(classes, &examples(&data(900, classes, noise, 1))).unwrap();
        let (mut right, mut confidence, mut scratch) = (0.0, 0.0, Scratch::new());
        for (left, class) in data(1000, classes, noise, 2) {
            let prediction = model.predict(&Context::new(&left, ""), &mut scratch);
            right += f32::from(prediction.class == class) / 1000.0;
            confidence += prediction.confidence / 1000.0;
        }
        let ceiling = 1.0 - noise as f32 * (1.0 - 1.0 / classes as f32);
        assert!(right > ceiling - 0.06 && (right - confidence).abs() < 0.05, "{noise}: {right} at {confidence}");
    }
}

#[test]
fn a_dense_block_decides_where_the_text_cannot() {
    let topics = [[1.0, 0.0], [0.0, 1.0]];
    let context = |class: usize| Context { left: "the ", right: " was", dense: &topics[class] };
    let examples: Vec<_> =
        (0..30).map(|nth| Example { context: context(nth % 2), class: nth % 2, group: nth as u32 }).collect();
    let prediction = Params::new().fit(2, &examples).unwrap().predict(&context(1), &mut Scratch::new());
    assert!(prediction.class == 1 && prediction.confidence > 0.9, "{prediction:?}");
}

#[test]
fn what_only_one_note_shows_earns_no_confidence() {
    let data: Vec<_> = (0..120).map(|nth| (format!("name{} ", nth / 10 * 7919), nth / 10 % 2)).collect();
    let mut examples = examples(&data);
    examples.iter_mut().for_each(|example| example.group /= 10);
    let model = Params::new().blocks([[Feature::Words { window: 20 }]]).fit(2, &examples).unwrap();
    assert!(model.held_out_accuracy() < 0.7);
}

#[test]
fn senses_may_be_one_or_have_no_examples() {
    let (mut scratch, context) = (Scratch::new(), Context::new("w1 oxygen ", ""));
    let mut probabilities = |classes, data: &[_]| {
        Params::new().fit(classes, &examples(data)).unwrap().probabilities(&context, &mut scratch).to_vec()
    };
    assert_eq!(probabilities(1, &data(9, 1, 0.0, 1)), [1.0]);
    assert_eq!(probabilities(2, &[]), [0.5, 0.5]);
    assert_eq!(probabilities(2, &data(9, 1, 0.0, 1)), [0.5, 0.5]);
    let three = probabilities(3, &data(60, 2, 0.0, 1));
    assert!(three[0] > 0.6 && three[1] < 0.05 && three[2] == 1.0 / 3.0, "{three:?}");
}

#[test]
fn bad_settings_and_examples_are_refused() {
    let data = data(9, 3, 0.0, 1);
    assert!(matches!(Params::new().fit(2, &examples(&data)), Err(FitError::Class { class: 2, classes: 2, .. })));
    assert!(matches!(Params::new().cost(f32::NAN).fit(3, &[]), Err(FitError::Setting { name: "cost", .. })));
}

#[test]
fn a_saved_model_predicts_the_same() {
    let (folder, mut models) = (tempfile::tempdir().unwrap(), Models::default());
    let model = Params::new().fit(3, &examples(&data(90, 3, 0.2, 1))).unwrap();
    models.insert("ra".into(), vec!["air".into(), "arthritis".into(), "atrium".into()], model.clone());
    models.save(folder.path().join("s.svm")).unwrap();
    let opened = Models::open(folder.path().join("s.svm")).unwrap();
    let (classes, opened) = opened.get("ra").unwrap();
    let predict = |model: &Model| model.predict(&Context::new("on echo ", ""), &mut Scratch::new());
    assert_eq!((predict(opened), classes[predict(opened).class].as_str()), (predict(&model), "atrium"));
}

#[cfg(feature = "linfa")]
#[test]
fn every_solver_makes_the_same_predictions() {
    let (training, new) = (data(90, 3, 0.1, 1), data(50, 3, 0.0, 2));
    for solver in [Solver::Dual, Solver::DualHinge, Solver::Linfa] {
        let model = Params::new().solver(solver).fit(3, &examples(&training)).unwrap();
        let predict = |left| model.predict(&Context::new(left, ""), &mut Scratch::new()).class;
        assert!(new.iter().all(|(left, class)| predict(left) == *class), "{solver:?}");
    }
}
