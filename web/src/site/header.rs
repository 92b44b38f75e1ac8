//! The title, the choice of model and example, and what concerns the whole page.

use super::DocumentKeeper;
use super::file_menu::FileMenu;
use crate::components::PaneProps;
use crate::components::chooser::{Chooser, titles};
use crate::components::parts::{icon_button, model_title};
use crate::examples::Example;
use crate::state::Action;
use quadrinity_core::Model;
use yew::prelude::*;

const MOON: &str = "M13.5 9.5a5.8 5.8 0 1 1-7-7 4.7 4.7 0 0 0 7 7Z";
const SUN: &str = "M8 5.2a2.8 2.8 0 1 0 0 5.6 2.8 2.8 0 0 0 0-5.6ZM8 1v1.4M8 13.6V15M1 8h1.4M13.6 8H15\
    M3 3l1 1M12 12l1 1M3 13l1-1M12 4l1-1";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub keeper: DocumentKeeper,
    pub pane: PaneProps,
    pub dark: bool,
    pub switch_theme: Callback<MouseEvent>,
}

#[component]
pub fn Header(Props { keeper, pane, dark, switch_theme }: &Props) -> Html {
    let state = &pane.state;
    let model = state.program.model;
    let examples: Vec<_> = Example::of(model).collect();
    let unedited = keeper.example_with(&state.program.source);
    let example = examples.iter().position(|example| Some(example.path) == unedited);

    let choose_model = {
        let (keeper, state) = (keeper.clone(), state.clone());
        // An example is of no use in another language, but the reader's own text may be meant for it.
        move |index: usize| match Example::of(Model::ALL[index]).next().filter(|_| example.is_some()) {
            Some(first) => open_example(&keeper, first),
            None => state.dispatch(Action::ChooseModel(Model::ALL[index])),
        }
    };
    let choose_example = {
        let (keeper, examples) = (keeper.clone(), examples.clone());
        move |index: usize| open_example(&keeper, examples[index])
    };
    let share = {
        let (keeper, state) = (keeper.clone(), state.clone());
        move |_| keeper.share(state.document())
    };
    let (theme, icon) =
        if *dark { ("Switch to the light theme", SUN) } else { ("Switch to the dark theme", MOON) };
    html! {
        <header class="masthead">
            <h1>{ "Quadrinity" }</h1>
            <p>{ "Watch roles and classes being built." }</p>
            <div class="choosers">
                <Chooser label="Model" onchoose={choose_model}
                    options={titles(Model::ALL.iter().copied().map(model_title))}
                    chosen={Model::ALL.iter().position(|other| *other == model)} />
                <Chooser label="Examples" onchoose={choose_example} chosen={example}
                    options={titles(examples.iter().map(|example| example.title))} />
            </div>
            <div class="actions">
                <a class="button" href={crate::tutorial::CONTENTS}>{ "Tutorial" }</a>
                <FileMenu keeper={keeper.clone()} pane={pane.clone()} />
                <button type="button" class="button" onclick={share}>{ "Share" }</button>
                { icon_button(theme, icon, switch_theme.clone()) }
            </div>
        </header>
    }
}

fn open_example(keeper: &DocumentKeeper, example: &Example) {
    keeper.go(&format!("#example={}", example.path));
}
