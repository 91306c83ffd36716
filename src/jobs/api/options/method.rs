//! Which learning method a job asks for, with its options checked against their declarations.

use std::sync::LazyLock;

use dagsmith_core::graph::{Constraints, Dag, Triangulation};
use dagsmith_learn::{
    LEARNERS, Learner, LearnerOption, Method, OptionKind, OptionValue, Options, PLAIN, START,
    TREEWIDTH, all_options,
};
use indexmap::IndexMap;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::fields::whole_number;
use super::ids::Algorithm;
use crate::api::inputs::Names;
use crate::api::protocol::{Arc, Failure, checked_count};

/// A method ignores the options that are not its own, unless that would break a promise.
#[derive(Clone, Debug, Default, Serialize)]
pub struct MethodChoice {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub algorithm: Option<Algorithm>,
    /// As they were given, by their fields.
    #[serde(flatten)]
    options: IndexMap<&'static str, Value>,
}

static FIELDS: LazyLock<Vec<&str>> =
    LazyLock::new(|| ["algorithm"].into_iter().chain(all_options().map(|own| own.field)).collect());

/// As a struct of those fields, so that it can be flattened into a task that refuses unknown ones.
impl<'de> Deserialize<'de> for MethodChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("MethodChoice", &FIELDS, Self::default())
    }
}

impl<'de> Visitor<'de> for MethodChoice {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a method with its options")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            match FIELDS.iter().find(|&&field| field == name) {
                None => return Err(A::Error::unknown_field(&name, &FIELDS)),
                Some(&"algorithm") => self.algorithm = fields.next_value()?,
                Some(&field) => {
                    self.options
                        .extend(fields.next_value::<Option<Value>>()?.map(|own| (field, own)));
                }
            }
        }
        Ok(self)
    }
}

impl TS for MethodChoice {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name() -> String {
        "MethodChoice".into()
    }

    fn inline() -> String {
        let field = |option: &LearnerOption| {
            let kind = match option.kind {
                OptionKind::Whole { .. } | OptionKind::Number { .. } => "number".into(),
                OptionKind::Choice(all) => {
                    Vec::from_iter(all.iter().map(|(id, _)| format!("{id:?}"))).join(" | ")
                }
                OptionKind::Switch => "boolean".into(),
                OptionKind::Network => "Array<Arc>".into(),
            };
            format!("\n/** {}. */\n{}?: {kind},", option.help, option.field)
        };
        format!("{{ algorithm?: Algorithm,{} }}", String::from_iter(all_options().map(field)))
    }

    fn inline_flattened() -> String {
        Self::inline()
    }

    fn decl() -> String {
        format!("type {} = {};", Self::name(), Self::inline())
    }

    fn decl_concrete() -> String {
        Self::decl()
    }

    fn output_path() -> Option<std::path::PathBuf> {
        Some("MethodChoice.ts".into())
    }
}

/// Refuses a value that is not of the option's kind, or is out of its range.
fn checked_option(
    option @ LearnerOption { field, noun, .. }: &LearnerOption,
    given: &Value,
    names: Names,
    constraints: &Constraints,
) -> Result<OptionValue, Failure> {
    let refusal = |wanted: &str| {
        Failure::invalid_job(format!("{noun} (`{field}`) must be {wanted}, but is {given}"))
    };
    Ok(match option.kind {
        OptionKind::Whole { least, most, .. } => {
            let value = whole_number(given, noun, field)?;
            checked_count(value, least as usize..=most as usize, noun, field)?;
            OptionValue::Whole(value)
        }
        OptionKind::Number { above, below, .. } => {
            let wanted = match below.is_finite() {
                true => format!("between {above} and {below}"),
                false => format!("above {above}"),
            };
            let value = given.as_f64().filter(|&value| above < value && value < below);
            OptionValue::Number(value.ok_or_else(|| refusal(&wanted))?)
        }
        OptionKind::Choice(all) => {
            let ids = Vec::from_iter(all.iter().map(|&(id, _)| id));
            let id = ids.iter().find(|&id| given == id);
            OptionValue::Choice(id.ok_or_else(|| refusal(&format!("`{}`", ids.join("` or `"))))?)
        }
        OptionKind::Switch => {
            OptionValue::Switch(given.as_bool().ok_or_else(|| refusal("true or false"))?)
        }
        OptionKind::Network => {
            let arcs = Vec::<Arc>::deserialize(given).map_err(|_| refusal("a list of arcs"))?;
            OptionValue::Network(checked_network(&arcs, noun, names, constraints)?)
        }
    })
}

fn checked_network(
    arcs: &[Arc],
    noun: &str,
    names: Names,
    constraints: &Constraints,
) -> Result<Dag, Failure> {
    let dag = names.dag(arcs, noun)?;
    let crowded =
        (0..names.count()).find(|&child| dag.parents(child).len() > constraints.max_parents());
    let cause =
        if let Some((from, to)) = dag.arcs().find(|&(from, to)| !constraints.allows(from, to)) {
            format!("has the arc {}, which the constraints forbid", names.path([from, to]))
        } else if let Some((from, to)) =
            constraints.required().arcs().find(|&(from, to)| !dag.has_arc(from, to))
        {
            format!("lacks the required arc {}", names.path([from, to]))
        } else if let Some(child) = crowded {
            format!(
                "gives \"{}\" more parents than the limit (`maxParents`) of {}",
                names.name(child),
                constraints.max_parents()
            )
        } else {
            return names.check_scorable(&dag).map(|()| dag);
        };
    Err(Failure::new("conflicting-constraints", format!("{noun} {cause}")))
}

impl MethodChoice {
    pub fn of(algorithm: Algorithm) -> Self {
        Self::default().by(algorithm)
    }

    pub fn by(&self, algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), options: self.options.clone() }
    }

    /// If it is tabu search, that climbs from no arcs unless the job says otherwise.
    pub fn plain_by_default(mut self) -> Self {
        if self.algorithm().0.options.iter().any(|own| own.field == PLAIN.field) {
            self.options.entry(PLAIN.field).or_insert(true.into());
        }
        self
    }

    pub fn algorithm(&self) -> Algorithm {
        self.algorithm.unwrap_or_default()
    }

    pub fn gives(&self, option: &LearnerOption) -> bool {
        self.options.contains_key(option.field)
    }

    pub fn treewidth(&self) -> Option<u32> {
        self.options.get(TREEWIDTH.field)?.as_u64()?.try_into().ok()
    }

    /// The parent limit that holds, since a family is a clique of the moral graph.
    pub fn parent_limit(&self, max_parents: u32) -> u32 {
        self.treewidth().map_or(max_parents, |width| width.min(max_parents))
    }

    fn check_promise(&self, option: &LearnerOption) -> Result<(), Failure> {
        let has_it =
            |learner: &&Learner| learner.options.iter().any(|own| own.field == option.field);
        let Some(what) = option.promise.filter(|_| !has_it(&self.algorithm().0)) else {
            return Ok(());
        };
        let able: Vec<&str> = LEARNERS.iter().filter(has_it).map(|learner| learner.id).collect();
        Err(Failure::invalid_job(format!("only `{}` can {what}", able.join("` and `"))))
    }

    fn check_treewidth(&self, width: usize, constraints: &Constraints) -> Result<(), Failure> {
        if self.gives(&START) {
            return Err(Failure::invalid_job(
                "a search within a treewidth (`maxTreewidth`) cannot `start` from a given network",
            ));
        }
        Triangulation::within(width, constraints.required().parent_sets()).map(drop).ok_or_else(|| {
            let message = format!("no order was found in which the required arcs keep to a treewidth (`maxTreewidth`) of {width}");
            Failure::new("conflicting-constraints", message)
        })
    }

    /// Refuses options out of range, and constraints that the method cannot honour.
    pub fn checked(&self, names: Names, constraints: &Constraints) -> Result<Method, Failure> {
        let (learner, mut options) = (self.algorithm().0, Options::default());
        for option in all_options() {
            let Some(given) = self.options.get(option.field) else { continue };
            self.check_promise(option)?;
            options = options.with(option, checked_option(option, given, names, constraints)?);
        }
        if let Some(width) = options.limit(&TREEWIDTH) {
            self.check_treewidth(width, constraints)?;
        }
        match (learner.objection)(constraints, names.0) {
            None => Ok(Method { learner, options }),
            Some(objection) => Err(Failure::new(
                "unsupported-constraints",
                format!("{objection}; choose another method"),
            )),
        }
    }
}
