//! What a column's name says about its values.

/// Those who can have several rows.
const PEOPLE: [&str; 12] = [
    "patient",
    "subject",
    "participant",
    "respondent",
    "person",
    "individual",
    "student",
    "child",
    "customer",
    "user",
    "animal",
    "pid",
];
/// Other things that are numbered.
const RECORDS: [&str; 14] = [
    "record",
    "row",
    "case",
    "serial",
    "sample",
    "order",
    "invoice",
    "account",
    "phone",
    "ticket",
    "study",
    "reference",
    "line",
    "file",
];

const TIMES: [&str; 24] = [
    "date",
    "time",
    "datetime",
    "timestamp",
    "timepoint",
    "day",
    "week",
    "month",
    "quarter",
    "year",
    "hour",
    "visit",
    "visitnum",
    "wave",
    "session",
    "occasion",
    "period",
    "round",
    "trial",
    "step",
    "cycle",
    "instance",
    "event",
    "followup",
];

const COUNTED: [&str; 24] = [
    "count",
    "rooms",
    "bedrooms",
    "bathrooms",
    "floors",
    "children",
    "kids",
    "siblings",
    "parity",
    "pregnancies",
    "visits",
    "admissions",
    "episodes",
    "drinks",
    "cigarettes",
    "days",
    "weeks",
    "months",
    "years",
    "hours",
    "times",
    "age",
    "dose",
    "cylinders",
];
const KINDS: [&str; 26] = [
    "type",
    "kind",
    "class",
    "category",
    "group",
    "arm",
    "cluster",
    "region",
    "site",
    "centre",
    "center",
    "district",
    "state",
    "country",
    "ward",
    "race",
    "ethnicity",
    "religion",
    "status",
    "marital",
    "occupation",
    "diagnosis",
    "reason",
    "month",
    "weekday",
    "season",
];

/// A name's words in lower case, split at punctuation and where a capital follows a small letter.
pub struct Heading(Vec<String>);

impl Heading {
    pub fn new(name: &str) -> Self {
        let mut spaced = String::new();
        for letter in name.chars() {
            if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(letter);
        }
        let spaced = spaced.to_lowercase();
        let words = spaced.split(|letter: char| !letter.is_alphanumeric() && letter != '#');
        Self(words.filter(|word| !word.is_empty()).map(String::from).collect())
    }

    pub fn has(&self, wanted: &[&str]) -> bool {
        self.0.iter().any(|word| wanted.contains(&word.as_str()))
    }

    fn words(&self) -> Vec<&str> {
        self.0.iter().map(String::as_str).collect()
    }

    /// "Patient number" does, but "cost per patient", "front row" and "atomic number" do not.
    pub fn names_identifier(&self) -> bool {
        self.has(&["id", "identifier", "uuid", "guid", "mrn", "seqn"])
            || self.names_person_by_number()
            || match self.words()[..] {
                [.., "#" | "no" | "nr" | "key"] => true,
                ["number" | "record" | "row" | "patient" | "subject" | "participant"] => true,
                [.., numbered, "number"] => {
                    PEOPLE.contains(&numbered) || RECORDS.contains(&numbered)
                }
                _ => false,
            }
    }

    /// "ID", "patient_id", "subject number" and "USUBJID" do.
    pub fn names_person_by_number(&self) -> bool {
        let is_person = |word: &str| {
            PEOPLE.contains(&word) || ["p", "pt", "pat", "subj", "usubj", "record"].contains(&word)
        };
        match self.words()[..] {
            [word] => word.strip_suffix("id").is_some_and(|who| who.is_empty() || is_person(who)),
            [.., who, "id" | "no" | "nr" | "number"] => is_person(who),
            _ => false,
        }
    }

    pub fn names_person(&self) -> bool {
        self.names_person_by_number()
            || matches!(self.words()[..], [who] | [who, "name" | "code"] if PEOPLE.contains(&who))
    }

    /// "Visit", "study day" and "wave2" do, but "visits" and "cost per day" do not.
    pub fn names_time(&self) -> bool {
        let is_time = |word: &&str| TIMES.contains(&word.trim_end_matches(char::is_numeric));
        let is_unit = matches!(self.words()[..], ["t" | "days" | "weeks" | "months" | "years"]);
        (is_unit || self.words().iter().any(is_time)) && !self.has(&["per"])
    }

    /// What pandas and R call the row numbers that they saved without a name.
    pub fn names_index(&self) -> bool {
        matches!(self.words()[..], ["unnamed", "0"] | ["index"] | ["level", "0"] | ["rownames"])
    }

    /// "Number of rooms", "n_visits" and "children" do.
    pub fn names_count(&self) -> bool {
        self.has(&COUNTED)
            || matches!(self.words()[..], ["n" | "nb" | "num", _, ..] | ["number" | "no", "of", ..])
    }

    /// Whether it says that its digits stand for kinds or places.
    pub fn names_kind(&self) -> bool {
        self.has(&KINDS) || self.names_code() || self.names_identifier()
    }

    pub fn names_code(&self) -> bool {
        self.has(&[
            "zip",
            "zipcode",
            "postcode",
            "postal",
            "postalcode",
            "plz",
            "fips",
            "icd",
            "icd9",
            "naics",
            "isco",
        ]) || matches!(self.words()[..], [.., "code"] if !self.has(&["of"]))
    }
}
