//! Rating scales.

use serde_json::{Value, json};

use crate::harness::*;
use crate::simulated::{Linear, keeping, name, shd};

const WORDS: [&str; 5] = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"];

fn level(x: f64) -> usize {
    [-0.9, -0.3, 0.3, 0.9].partition_point(|&cut| cut < x)
}

fn as_scales(mut job: Value, columns: usize, order: &[&str]) -> Value {
    (0..columns).for_each(|at| {
        job["prepare"]["columns"][name(at)] = json!({"kind": "ordered", "order": order})
    });
    job
}

#[test]
fn a_block_on_one_scale_is_noticed_in_digits_or_in_words() {
    let table = Linear::new(5, 200, 1);
    let digits =
        table.csv(|at, x| if at == 0 { (x > 0.0).to_string() } else { (1 + level(x)).to_string() });
    let (digits, in_bins) = (&mut source(digits), json!({"numbers": "bin"}));
    let found = inspect(in_bins.clone(), digits);
    assert!(warnings(&found, "rating-scale")[0].starts_with("4 columns"));
    assert_eq!(
        (&found["columns"][0]["scale"], &found["columns"][1]["scale"]),
        (&Value::Null, &json!(["1", "2", "3", "4", "5"]))
    );
    let found = inspect(in_bins.clone(), &mut source(table.csv(|_, x| WORDS[level(x)].into())));
    assert_eq!(found["columns"][4]["scale"], json!(WORDS));
    let colours = table.csv(|_, x| ["red", "green", "blue", "grey", "pink"][level(x)].into());
    assert!(warnings(&inspect(in_bins, &mut source(colours)), "rating-scale").is_empty());

    let found = inspect(json!({}), digits);
    assert!(warnings(&found, "ordered-scales")[0].starts_with("4 columns"));
    assert_eq!(
        [&found["columns"][0]["kind"], &found["columns"][1]["kind"]],
        ["category", "ordered"]
    );
    assert_eq!(inspect(remedy(&found, "ordered-scales"), digits)["columns"][1]["kind"], "category");
}

#[test]
fn digits_that_are_related_in_no_order_are_codes() {
    let table = Linear::new(6, 600, 1);
    let code =
        |at: usize, x: f64| [[3, 1, 5, 2, 4], [2, 5, 3, 1, 4], [4, 2, 1, 5, 3]][at % 3][level(x)];
    let found = inspect(json!({}), &mut source(table.csv(|at, x| code(at, x).to_string())));
    assert!(items(&found["columns"]).iter().all(|column| column["kind"] == "category"));
    assert_eq!(warnings(&found, "rating-scale").len(), 1);
}

#[test]
fn a_scale_is_a_category_in_bins_and_its_words_stand_for_its_digits() {
    let table = Linear::new(5, 400, 1);
    let (digits, words) =
        (table.csv(|_, x| (1 + level(x)).to_string()), table.csv(|_, x| WORDS[level(x)].into()));
    let learn = json!({"task": "learn"});
    let score = |job: Value, csv: &str| number(&run(job, &mut source(csv))["score"]);
    let in_bins = json!({"task": "learn", "prepare": {"numbers": "bin"}});
    assert_eq!(score(as_scales(in_bins.clone(), 5, &[]), &digits), score(in_bins, &digits));
    let kept = score(as_scales(keeping(learn.clone()), 5, &[]), &digits);
    assert_eq!(score(learn.clone(), &digits), kept);
    assert_close(score(as_scales(keeping(learn), 5, &WORDS), &words), kept, 1e-12, "words");

    let job = |fields| as_scales(keeping(with(json!({"arcs": table.arcs}), fields)), 5, &WORDS);
    let answer =
        run(job(json!({"task": "query", "evidence": {"v00": "Agree"}})), &mut source(&words));
    assert_close(number(&answer["numbers"]["v00"]["mean"]), 4.0, 1e-12, "evidence");
    let sample = run(job(json!({"task": "sample", "rows": 50})), &mut source(&words));
    assert!(
        text(&sample["text"])
            .lines()
            .skip(1)
            .flat_map(|line| line.split(','))
            .all(|cell| WORDS.contains(&cell))
    );
}

#[test]
fn scales_find_the_truth_better_than_categories_and_than_their_bare_codes() {
    let mut errors = [0.0; 3];
    for seed in 0..6 {
        let table = Linear::new(12, 3000, seed);
        let csv = table.csv(|_, x| (1 + level(x)).to_string());
        for (errors, kind) in errors.iter_mut().zip(["ordered", "number", "category"]) {
            let mut job = keeping(json!({"task": "learn", "maxParents": 4}));
            (0..12).for_each(|at| job["prepare"]["columns"][name(at)] = json!({"kind": kind}));
            let report = run(job, &mut source(&csv));
            assert!(!items(&report["arcs"]).is_empty());
            *errors += shd(&report, &table.arcs);
        }
    }
    assert!(errors[0] < errors[1] && errors[0] < errors[2], "{errors:?}");
}

fn slope_on_scales(file: &str, from: &str, to: &str) -> f64 {
    let prepare = json!({"missing": "drop"});
    let scored =
        run(json!({"task": "score", "arcs": [[from, to]], "prepare": prepare}), &mut case(file));
    number(&scored["slopes"][0]["slope"])
}

#[test]
fn a_scale_may_have_words_only_at_its_ends() {
    let mut table = case("scale_end_labels.csv");
    let report = inspect(json!({}), &mut table);
    assert_eq!(
        states_of(&report, "liked").0,
        json!(["Strongly disagree", "2", "3", "4", "5", "6", "Strongly agree"])
    );
    assert_close(slope_on_scales("scale_end_labels.csv", "liked", "score"), 4.3, 0.03, "the slope");
    let swapped = inspect(remedy(&report, "scale-ends"), &mut table);
    assert_eq!(states_of(&swapped, "liked").0[0], "Strongly agree");
    assert!(warnings(&swapped, "scale-ends").is_empty());
}

#[test]
fn not_sure_is_no_point_of_a_scale() {
    assert_close(slope_on_scales("scale_not_sure.csv", "calm", "rested"), 0.75, 0.05, "the slope");
    let ordered = |more: Value| {
        let choice = with(json!({"kind": "ordered"}), more);
        inspect(
            json!({"numbers": "keep", "columns": {"calm": choice}}),
            &mut case("scale_not_sure.csv"),
        )
    };
    assert_eq!(column(&ordered(json!({})), "calm")["missingMarkers"][0]["text"], "Not sure");
    let literal = ordered(json!({"missingMarkers": []}));
    assert_eq!(
        (&column(&literal, "calm")["continuous"], warnings(&literal, "unknown-order").len()),
        (&Value::Null, 1)
    );
}

#[test]
fn scales_come_in_their_order_in_many_languages() {
    assert_close(
        slope_on_scales("scale_spanish.csv", "constancia", "nota"),
        6.8,
        0.03,
        "the slope",
    );
    for scale in [
        "Disagree strongly|Disagree a little|Neither agree nor disagree|Agree a little|Agree strongly",
        "Strongly disagree|Disagree|No opinion|Agree|Strongly agree",
        "Strongly disagree|Disagree|Neutral|Agree|Strongly agree|No opinion",
        "Strongly oppose|Somewhat oppose|Somewhat support|Strongly support|Don't know / No opinion",
        "Muy en desacuerdo|Algo en desacuerdo|Neutral|Algo de acuerdo|Muy de acuerdo|NS/NC",
        "Nada satisfecho/a|Poco satisfecho/a|Bastante satisfecho/a|Muy satisfecho/a",
        "Nada|Poco|Algo|Bastante|Mucho",
        "Muy mala|Mala|Regular|Buena|Muy buena|Excelente",
        "Nunca|Casi nunca|A veces|Casi siempre|Siempre",
        "Pas du tout d'accord|Plutôt pas d'accord|Ni d'accord, ni pas d'accord|Plutôt d’accord|Tout à fait d'accord|Ne sait pas",
        "Fortement en désaccord|En désaccord|Neutre|D'accord|Fortement d'accord",
        "Très insatisfait(e)|Insatisfait(e)|Satisfait(e)|Très satisfait(e)",
        "Pas du tout|Un peu|Moyennement|Beaucoup|Énormément",
        "Jamais|Rarement|Parfois|Souvent|Toujours",
        "Stimme überhaupt nicht zu|Stimme nicht zu|Weder noch|Stimme zu|Stimme voll und ganz zu|Weiß nicht",
        "Trifft gar nicht zu|Trifft eher nicht zu|Teils/teils|Trifft eher zu|Trifft voll zu",
        "Lehne stark ab|Lehne ab|Neutral|Stimme zu|Stimme stark zu",
        "Sehr unzufrieden|Eher unzufrieden|Eher zufrieden|Sehr zufrieden",
        "Gar nicht|Wenig|Mittelmäßig|Ziemlich|Sehr",
        "Nie|Selten|Manchmal|Oft|Immer",
        "Fortemente in disaccordo|In disaccordo|Né d'accordo né in disaccordo|D'accordo|Fortemente d'accordo",
        "Per niente|Poco|Abbastanza|Molto|Moltissimo",
        "Mai|Raramente|A volte|Spesso|Sempre",
        "Discordo totalmente|Discordo parcialmente|Nem concordo nem discordo|Concordo parcialmente|Concordo totalmente",
        "Discordo totalmente|Discordo|Não concordo nem discordo|Concordo|Concordo totalmente|Não sei",
        "Nunca|Raramente|Às vezes|Frequentemente|Sempre",
        "Helemaal mee oneens|Mee oneens|Niet mee eens, niet mee oneens|Mee eens|Helemaal mee eens|Weet niet",
        "Helemaal niet mee eens|Niet mee eens|Neutraal|Mee eens|Helemaal mee eens",
        "Nooit|Zelden|Soms|Vaak|Altijd",
        "Instämmer inte alls|Instämmer delvis|Instämmer|Instämmer helt",
        "Helt uenig|Uenig|Hverken enig eller uenig|Enig|Helt enig",
        "Täysin eri mieltä|Jokseenkin eri mieltä|Ei samaa eikä eri mieltä|Jokseenkin samaa mieltä|Täysin samaa mieltä",
        "Zdecydowanie się nie zgadzam|Raczej się nie zgadzam|Trudno powiedzieć|Raczej się zgadzam|Zdecydowanie się zgadzam",
        "Rozhodně nesouhlasím|Spíše nesouhlasím|Spíše souhlasím|Rozhodně souhlasím",
        "Совершенно не согласен|Скорее не согласен|Скорее согласен|Полностью согласен",
        "Διαφωνώ απόλυτα|Διαφωνώ|Ούτε συμφωνώ ούτε διαφωνώ|Συμφωνώ|Συμφωνώ απόλυτα",
        "Not at all likely|1|2|3|4|5|6|7|8|9|Extremely likely",
        "No pain|1|2|3|4|Worst imaginable",
        "Strongly disagree|2|Neutral|4|Strongly agree|Don't know",
        "Trifft gar nicht zu|2|3|4|Trifft voll zu",
        "Poor (1)|2|3|4|Superb (5)",
        "1 = Never|2 = Rarely|3 = Often|4 = Always|9 = Refused",
        "Stage I|Stage II|Stage III|Stage IV",
        "1 - Cold|2|3|4|5 - Hot",
        "Menos de 6 meses|6 a 11 meses|1 a 2 años|Más de 2 años",
    ] {
        let points: Vec<&str> = scale.split('|').collect();
        let table = &mut one_column(points.iter().rev().cycle().take(20 * points.len()));
        assert_eq!(states_of(&inspect(json!({}), table), "x").0, json!(points));
        let ordered =
            inspect(json!({"numbers": "keep", "columns": {"x": {"kind": "ordered"}}}), table);
        assert_eq!(ordered["columns"][0]["continuous"], true, "{scale}");
    }
}

#[test]
fn words_that_only_resemble_a_scale_keep_the_alphabets_order() {
    for states in [
        &["female", "male"][..],
        &["dark", "lit"],
        &["neither", "no", "yes"],
        &["known", "unknown"],
    ] {
        let report = inspect(json!({}), &mut one_column(states.iter().rev().cycle().take(30)));
        assert_eq!(states_of(&report, "x").0, json!(states));
    }
}

#[test]
fn an_order_that_is_not_known_is_not_the_alphabets() {
    let table = &mut one_column(["drizzle", "rain", "downpour"].iter().cycle().take(30));
    let ordered = |more: Value| json!({"numbers": "keep", "columns": {"x": with(json!({"kind": "ordered"}), more)}});
    let report = inspect(ordered(json!({})), table);
    assert_eq!(report["columns"][0]["continuous"], Value::Null);
    assert!(warnings(&report, "unknown-order")[0].contains("\"downpour\", \"drizzle\", \"rain\""));
    let resolved = run(json!({"task": "resolve-recipe", "prepare": ordered(json!({}))}), table);
    assert_eq!(inspect(resolved["prepare"].clone(), table)["variables"], report["variables"]);
    let told = inspect(ordered(json!({"order": ["drizzle", "rain", "downpour"]})), table);
    assert!(
        told["columns"][0]["continuous"] == true && warnings(&told, "unknown-order").is_empty()
    );
}
