//! Declares a type's calls and hooks.

use std::sync::Arc;

use catalog::Schema;
use tfplugin::Value;

use super::definition::Chooser;
use super::{Paths, Reader, Selection, Writer};
use crate::mapping::ENGINES_OWN;
use crate::{Bag, Call, Context, Definition, Error, Hook};

impl Definition {
    /// What this call cannot carry is written afterwards by the type's updates.
    pub fn create(self, mut call: Call) -> Self {
        call.sends = call.sends.or_all();
        Self { create: Some(call), ..self }
    }

    /// An action's call. `follow_up` finds its reply in `cx.created`, waits for the work, and says what was done.
    pub fn performs(self, call: Call, follow_up: impl Hook<String>) -> Self {
        Self { follow_up: Some(Box::new(follow_up)), ..self.create(call) }
    }

    /// One call both creates the object and replaces it whole, with every argument that is not `except`ed.
    pub fn put(self, call: impl Fn() -> Call) -> Self {
        self.create(call()).update(call().sends_all())
    }

    /// Spells out the arguments of each update that `sends_all`.
    pub(super) fn with_whole_updates(mut self, schema: &'static Schema) -> Self {
        let prefix = self.generated_name.map(|name| name.prefix_attribute());
        for writer in &mut self.writers {
            if let Writer::Call(call) = writer
                && let Selection::AllBut(left_out) = call.sends
            {
                let others = [left_out, &ENGINES_OWN, &self.naming.local].concat();
                let is_sent = |name: &&str| !others.contains(name) && prefix.as_deref() != Some(name);
                let arguments = schema.fields.iter().filter(|field| field.is_settable());
                let names: Vec<&str> = arguments.map(|field| field.name.as_str()).filter(is_sent).collect();
                call.sends = Selection::Only(names.leak());
            }
        }
        self
    }

    /// Takes the place of the create call for the objects that meet its `when`, such as those that are restored.
    pub fn or_create(mut self, mut call: Call) -> Self {
        call.sends = call.sends.or_all();
        self.other_creates.push(call);
        self
    }

    /// Finds the object by its key.
    pub fn read(self, mut call: Call) -> Self {
        call.reads = call.reads.or_all();
        Self { read: Some(call), ..self }
    }

    /// Leaves out objects that the read returned but that are not the one meant.
    pub fn narrow(self, keep: Chooser) -> Self {
        Self { narrow: Some(keep), ..self }
    }

    /// Like [`Self::narrow`], keeping the one that has the object's values of these attributes.
    pub fn picked_by(self, attributes: Paths) -> Self {
        Self { picked_by: attributes, ..self }
    }

    pub fn delete(self, call: Call) -> Self {
        Self { delete: Some(call), ..self }
    }

    /// The resource stands for nothing that AWS can delete, so a delete only takes it out of the state.
    pub fn only_forgotten(self) -> Self {
        Self { is_only_forgotten: true, ..self }
    }

    /// The create call leaves nothing in AWS to read or delete. Its result lives in the state alone.
    pub fn only_in_state(self) -> Self {
        let id = |_: &Value| crate::unique_id("");
        Self { compose_id: Some(Box::new(id)), ..self }.only_forgotten().unlocated().not_importable()
    }

    /// Attributes that only the create's reply holds, such as a secret. `pick` finds them in `cx.created`.
    pub fn given_once(self, paths: Paths, pick: fn(&Context) -> Value) -> Self {
        Self { given_once: Some(pick), ..self.unreadable(paths) }
    }

    /// Names what stands in the way, once a blocked delete has given up.
    pub fn blockers(self, hook: impl Hook<Vec<String>>) -> Self {
        Self { blockers: Some(Box::new(hook)), ..self }
    }

    /// Updates run in the order in which they are declared.
    pub fn update(mut self, call: Call) -> Self {
        self.writers.push(Writer::Call(Box::new(call)));
        self
    }

    /// An update by hand, made when any of `paths` changes.
    pub fn update_with(mut self, paths: Paths, hook: impl Hook<()>) -> Self {
        self.writers.push(Writer::Hook(paths, Box::new(hook)));
        self
    }

    /// No call changes these, and the peer plans an update all the same. Replacing unasked would lose data, so the
    /// update fails and says so.
    pub fn unchangeable(self, paths: Paths) -> Self {
        self.update_with(paths, move |cx: Context| async move {
            let changed: Vec<&str> = paths.iter().copied().filter(|path| cx.changed(path)).collect();
            Err(Error::Failed(format!(
                "AWS cannot change {}. Put the earlier value back, or apply with -replace to make a new object.",
                changed.join(" or ")
            )))
        })
    }

    /// An update by hand that no single argument calls for, such as a renewal that is due.
    pub fn update_when(mut self, is_due: fn(&Context) -> bool, hook: impl Hook<()>) -> Self {
        self.writers.push(Writer::Conditional(is_due, Box::new(hook)));
        self
    }

    /// Side reads run together, once the object is found.
    pub fn side_read(mut self, call: Call) -> Self {
        self.readers.push(Reader::Call(Box::new(call)));
        self
    }

    /// A side read by hand, which returns an object with some of `paths`. The others keep their values.
    pub fn side_read_with(mut self, paths: Paths, hook: impl Hook<Value>) -> Self {
        self.readers.push(Reader::Hook(paths, Box::new(hook)));
        self
    }

    /// Both an update and a side read.
    pub fn bag(mut self, bag: Bag) -> Self {
        let bag = Arc::new(bag);
        self.readers.push(Reader::Bag(Arc::clone(&bag)));
        self.writers.push(Writer::Bag(bag));
        self
    }

    /// Runs once a new object is ready, before its updates. `paths` are the attributes that it writes.
    pub fn after_create(mut self, paths: Paths, hook: impl Hook<()>) -> Self {
        self.after_create.push((paths, Box::new(hook)));
        self
    }

    /// Edits the state that a failed update leaves, so that the next plan shows work which no read can tell is due.
    pub fn after_failed_update(self, edit: fn(&Context, &mut Value)) -> Self {
        Self { after_failed_update: Some(edit), ..self }
    }

    pub fn before_delete(mut self, hook: impl Hook<()>) -> Self {
        self.before_delete.push(Box::new(hook));
        self
    }

    pub fn after_delete(mut self, hook: impl Hook<()>) -> Self {
        self.after_delete.push(Box::new(hook));
        self
    }
}
