//! A recording's first line: all that it takes to make the agent again. Rules and parameters are
//! stored by name, so a build that has gained or lost some can still read it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::form::{Form, Stored};
use super::shapes::words;
use crate::agent::Player;
use crate::game::{ParameterTable, ParameterValue, PlayerId, PlayerType, Rules, Side};
use crate::model::{Budget, Formations, Models, Parameters, Setup, Situation, Variant};
use crate::store::Fault;

const FORMAT: &str = "lanner-recording";
const VERSION: u32 = 1;

/// Who was recorded, and under which rules.
#[derive(Clone, Debug)]
pub struct Header {
    pub team: String,
    pub agent: Agent,
    pub rules: Arc<Rules>,
}

/// Whose recording it is.
#[derive(Clone, Debug)]
pub enum Agent {
    /// `seed` is his own, not the team's.
    Player {
        id: PlayerId,
        goalie: bool,
        seed: u64,
        setup: Arc<Setup>,
    },
    Coach(Side),
}

impl Agent {
    /// None for a coach.
    pub fn id(&self) -> Option<PlayerId> {
        if let Self::Player { id, .. } = self { Some(*id) } else { None }
    }

    pub fn side(&self) -> Side {
        match self {
            Self::Player { id, .. } => id.side,
            Self::Coach(side) => *side,
        }
    }
}

/// `left-07` or `right-coach`, which also names his file.
impl fmt::Display for Agent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let side = ["left", "right"][self.side().index()];
        match self.id() {
            Some(id) => write!(out, "{side}-{:02}", id.number),
            None => write!(out, "{side}-coach"),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Label {
    format: String,
    version: u32,
}

type Table = BTreeMap<String, Value>;

#[derive(Serialize, Deserialize)]
pub(super) struct HeaderForm {
    #[serde(flatten)]
    label: Label,
    /// The release that wrote it.
    lanner: String,
    team: String,
    agent: AgentForm,
    server_param: Table,
    player_param: Table,
    player_types: Vec<Table>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    before_server_19: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum AgentForm {
    Player {
        id: Form<PlayerId>,
        goalie: bool,
        seed: u64,
        budget: BudgetForm,
        variant: Option<VariantForm>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        without: Vec<String>,
        parameters: BTreeMap<String, f64>,
        /// The text of each file, by its name.
        formations: BTreeMap<String, String>,
        /// Kept as plain JSON, since another build may not be able to use them.
        models: Option<Value>,
    },
    Coach(Form<Side>),
}

words!(Budget as BudgetForm { "full" => Full, "fast" => Fast, });
words!(Variant as VariantForm { "full" => Full, "random" => Random, "hand-coded" => HandCoded, });

impl Header {
    /// As he was before his first percept, with his setup as `amend` changes it.
    pub(super) fn player(&self, amend: impl FnOnce(&mut Setup)) -> Option<Player> {
        let Agent::Player { id, goalie, seed, mut setup } = self.agent.clone() else { return None };
        amend(Arc::make_mut(&mut setup));
        Some(Player::new(setup, self.rules.clone(), id, goalie, seed))
    }

    pub(super) fn store(&self) -> HeaderForm {
        let agent = match &self.agent {
            Agent::Coach(side) => AgentForm::Coach(side.store()),
            Agent::Player { id, goalie, seed, setup } => {
                let Setup { mut parameters, formations, models, budget, variant, without } =
                    Setup::clone(setup);
                let entries = parameters.entries().into_iter();
                let file = |&situation: &Situation| {
                    (situation.file_names()[0].to_owned(), formations.get(situation).to_json())
                };
                AgentForm::Player {
                    id: id.store(),
                    goalie: *goalie,
                    seed: *seed,
                    budget: budget.store(),
                    variant: Some(variant.store()),
                    without,
                    parameters: entries.map(|entry| (entry.name.into(), *entry.value)).collect(),
                    formations: Situation::ALL.iter().map(file).collect(),
                    models: Some(serde_json::json!(models)),
                }
            }
        };
        HeaderForm {
            label: Label { format: FORMAT.into(), version: VERSION },
            lanner: env!("CARGO_PKG_VERSION").into(),
            team: self.team.clone(),
            agent,
            server_param: store_table(&self.rules.server),
            player_param: store_table(&self.rules.player),
            player_types: self.rules.types.iter().map(store_table).collect(),
            before_server_19: !self.rules.two_leg_dash,
        }
    }

    /// A value that this build cannot use is left at its default, and named in `unused`.
    pub(super) fn read(line: &[u8], unused: &mut Vec<String>) -> Result<Self, String> {
        match serde_json::from_slice(line) {
            Ok(Label { format, version: VERSION }) if format == FORMAT => {}
            Ok(Label { format, version }) if format == FORMAT => {
                return Err(Fault::Version { found: version, expected: VERSION }.to_string());
            }
            _ => return Err("not a Lanner recording, or one cut short in its header".into()),
        }
        let form: HeaderForm = serde_json::from_slice(line).map_err(super::lines::cause)?;
        let types = form.player_types.iter().map(|table| restore_table(table, unused));
        let types: Vec<PlayerType> = types.collect();
        if types.is_empty() {
            return Err("no player types".into());
        }
        let server = restore_table(&form.server_param, unused);
        let player = restore_table(&form.player_param, unused);
        let rules = Rules { server, player, types, two_leg_dash: !form.before_server_19 };
        Ok(Self { team: form.team, agent: form.agent.restore(unused)?, rules: rules.into() })
    }
}

impl AgentForm {
    fn restore(self, unused: &mut Vec<String>) -> Result<Agent, String> {
        match self {
            Self::Coach(side) => Ok(Agent::Coach(Side::restore(&side))),
            Self::Player {
                id,
                goalie,
                seed,
                budget,
                variant,
                without,
                parameters: mut values,
                formations: files,
                models,
            } => {
                let mut parameters = Parameters::default();
                for entry in parameters.entries() {
                    if let Some(&value) = values.get(entry.name).filter(|v| entry.range.contains(v))
                    {
                        *entry.value = value;
                        values.remove(entry.name);
                    }
                }
                unused.extend(values.into_keys());
                let formations = Formations::gather(|situation| {
                    let name = situation.file_names()[0];
                    let formation = files.get(name).map(|text| text.parse()).transpose();
                    formation.map_err(|flaw| format!("{name}: {flaw}"))
                })?;
                let models = models.map(Models::deserialize).transpose();
                let models = models
                    .inspect_err(|_| unused.push("models".into()))
                    .ok()
                    .flatten()
                    .unwrap_or_default();
                let setup = Setup {
                    parameters,
                    formations,
                    models,
                    budget: Budget::restore(&budget),
                    variant: variant.as_ref().map(Variant::restore).unwrap_or_default(),
                    without,
                };
                Ok(Agent::Player { id: Stored::restore(&id), goalie, seed, setup: setup.into() })
            }
        }
    }
}

fn store_table(table: &impl ParameterTable) -> Table {
    let store = |value| match value {
        ParameterValue::Switch(on) => Value::from(on),
        ParameterValue::Whole(number) => number.into(),
        ParameterValue::Real(number) => number.into(),
        ParameterValue::Text(text) => text.into(),
    };
    table.entries().into_iter().map(|(name, value)| (name.into(), store(value))).collect()
}

fn restore_table<T: ParameterTable + Default>(stored: &Table, unused: &mut Vec<String>) -> T {
    let mut table = T::default();
    for (name, value) in stored {
        let text = value.as_str().map_or_else(|| value.to_string(), String::from);
        unused.extend(table.set(name, &text).is_err().then(|| name.clone()));
    }
    table
}
