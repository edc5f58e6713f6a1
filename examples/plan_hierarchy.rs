//! A task hierarchy of one's own: a robot fetches coffee from the better of two machines.

use lanner::planning::maxq::{Child, Hierarchy, Planner, Search, Status};
use lanner::planning::{Outcome, Random};
use rand::SeedableRng;

const MACHINES: [i32; 2] = [-2, 7];
const DESK: i32 = 4;

struct Corridor;
/// Where it is, and whether it has the coffee.
type Robot = (i32, bool);

#[derive(Clone, Copy, Debug)]
enum Task {
    Serve,
    GoTo(i32),
    Roll(i32),
    Pour,
}

impl Hierarchy for Corridor {
    type State = Robot;
    type Task = Task;
    type Context = ();

    fn status(&self, task: &Task, &(at, full): &Robot) -> Status {
        match *task {
            Task::Serve if full && at == DESK => Status::Terminal(20.0),
            Task::GoTo(place) if at == place => Status::Terminal(0.0),
            Task::Pour if full || !MACHINES.contains(&at) => Status::Inactive,
            Task::Roll(_) | Task::Pour => Status::Primitive(-1.0),
            Task::Serve | Task::GoTo(_) => Status::Active,
        }
    }

    fn search(&self, task: &Task) -> Search {
        Search::exhaustive(if let Task::Serve = task { 3 } else { 1 })
    }

    fn heuristic(&self, task: &Task, &(at, _): &Robot) -> f64 {
        if let Task::GoTo(place) = task { -f64::from((place - at).abs()) } else { 0.0 }
    }

    fn children(&self, task: &Task, _: &Robot, out: &mut Vec<Child<Task>>) {
        if let Task::Serve = task {
            out.extend([MACHINES[0], MACHINES[1], DESK].map(|to| Child::from(Task::GoTo(to))));
            return out.push(Task::Pour.into());
        }
        out.extend([-1, 1].map(|way| Child::from(Task::Roll(way))));
    }

    fn outcomes(&self, task: &Task, &(at, full): &Robot, out: &mut Vec<Outcome<Robot>>) {
        let state = match *task {
            Task::GoTo(place) => (place, full),
            Task::Roll(way) => (at + way, full),
            Task::Serve | Task::Pour => (at, true),
        };
        out.push(Outcome { probability: 1.0, state });
    }
}

fn main() {
    let (mut planner, random) = (Planner::default(), &mut Random::seed_from_u64(1));
    let mut state = (0, false);
    while let plan = planner.plan(&Corridor, Task::Serve, &state, random)
        && let Some(primitive) = plan.primitive()
    {
        println!("At {}: {:?}", state.0, plan.path().map(|step| step.task).collect::<Vec<_>>());
        state = Corridor.sample(primitive, &state, random);
    }
}
