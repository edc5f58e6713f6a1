//! The result of a search: a path down the hierarchy.

use std::fmt;

use arrayvec::ArrayVec;

/// The most tasks that a path from the root to a primitive can hold.
pub const MAX_HEIGHT: usize = 6;

/// A task on the chosen path, and its own value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step<Task> {
    pub task: Task,
    pub value: f64,
}

/// A child that the search evaluated, and those that it evaluated in turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial<Task> {
    pub task: Task,
    /// Its own value and that of completing its parent. The first of the best is chosen.
    pub value: f64,
    pub children: Vec<Trial<Task>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan<Task> {
    /// Minus infinity if the task cannot be done.
    pub value: f64,
    /// Primitive first. Empty if there is nothing to do.
    steps: ArrayVec<Step<Task>, MAX_HEIGHT>,
}

impl<Task> Plan<Task> {
    pub(super) fn idle(value: f64) -> Self {
        Self { value, steps: ArrayVec::new() }
    }

    /// This plan as the way to do `task`.
    pub(super) fn under(mut self, task: Task, value: f64) -> Self {
        assert!(!self.steps.is_full(), "a hierarchy may be at most {MAX_HEIGHT} tasks high");
        self.steps.push(Step { task, value });
        self.value = value;
        self
    }

    /// The action to take now.
    pub fn primitive(&self) -> Option<&Task> {
        self.steps.first().map(|step| &step.task)
    }

    /// From the root down to the primitive.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = &Step<Task>> {
        self.steps.iter().rev()
    }
}

/// `Root > Get > Pickup`; the alternate form, `{:#}`, adds each task's value.
impl<Task: fmt::Display> fmt::Display for Plan<Task> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (level, step) in self.path().enumerate() {
            write!(out, "{}{}", if level == 0 { "" } else { " > " }, step.task)?;
            if out.alternate() {
                write!(out, " [{:.4}]", step.value)?;
            }
        }
        Ok(())
    }
}
