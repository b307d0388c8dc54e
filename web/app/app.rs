//! The root component, which passes messages between the state, the effects and the view.

use crate::effects::{self, Message, World};
use crate::state::State;
use crate::view::{self, Sender};
use yew::prelude::*;

pub struct App {
    state: State,
    world: World,
    root: NodeRef,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let world = World::new(context.link().callback(|message: Message| message));
        App { state: State::new(effects::visit()), world, root: NodeRef::default() }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        self.world.deliver(message, &mut self.state);
        // Scripts that drive the page wait for this.
        if let Some(page) = self.root.cast::<web_sys::Element>() {
            _ = page.set_attribute("data-settled", if self.state.is_settled() { "true" } else { "false" });
        }
        // While the user types, the editor is drawn first and the rest of the page waits.
        !self.state.is_typing()
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let send = Sender {
            action: context.link().callback(Message::Action),
            files: context.link().callback(|(side, files)| Message::Files(side, files)),
        };
        let [input, result] = self.world.editors.elements(&self.state);
        view::page(&self.state, &self.root, [self.world.source_editor.element(), input, result], &send)
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.world.editors.decorate(&self.state);
        self.world.source_editor.decorate(&self.state, &self.world.editors);
    }
}
