//! Pictures of levels and of their solutions, as text or SVG.

use super::panels::{DrawRun, DrawnLevel, NoPanel, WholeDrawing};
use crate::base::limits::Limits;
use crate::language::eval::World;
use crate::language::model::Route;
use crate::present::render::board::WIDTH;
use crate::present::render::svg::{self, Manner};
use crate::present::render::{Style, answer, picture, signs};
use crate::present::scene::Stage;
use crate::tools::settle::route_to_draw;

pub fn as_text(run: &mut DrawRun, manner: Manner, style: Style) -> WholeDrawing {
    let panels = run.panels(move |number, world, limits| {
        with_route(world, manner, style, limits, |stage, route, remark| {
            let picture = match route {
                Some(route) if manner == Manner::Steps => picture::steps(stage, route, style),
                _ => picture::picture(stage, route, style),
            };
            let heading = answer::heading(&stage.level.name, remark, style);
            // The rules that all levels share stand over the first.
            let briefing = picture::briefing(&stage.briefing(number == 0), WIDTH);
            format!("{heading}\n{briefing}{picture}{}", signs::paragraph(stage))
        })
    })?;
    Ok((!panels.is_empty()).then(|| panels.join("\n")))
}

pub fn as_svg(run: &mut DrawRun, manner: Manner) -> WholeDrawing {
    let panels = run.panels(move |number, world, limits| {
        if let Some(refusal) = DrawnLevel::if_too_large(world.level) {
            return refusal;
        }
        with_route(world, manner, Style::default(), limits, |stage, route, remark| {
            svg::level(stage, route, manner, number, remark)
        })
    })?;
    Ok((!panels.is_empty()).then(|| svg::picture(run.title(), &panels)))
}

/// Finds a route if the manner shows one, and has `draw` make the panel. It is also given the
/// remark that stands beside the level's name.
fn with_route<P>(
    world: &World,
    manner: Manner,
    style: Style,
    limits: &Limits,
    draw: impl FnOnce(&Stage, Option<&Route>, &str) -> P,
) -> DrawnLevel<P> {
    let stage = &Stage::new(world);
    if manner == Manner::NotAtAll {
        let panel = Ok(draw(stage, None, ""));
        return DrawnLevel { panel, outcome: None, advice: stage.advice() };
    }
    let outcome = route_to_draw(world, limits);
    let route = outcome.route();
    let is_long = route.is_some_and(|route| svg::is_too_long(world.level, route));
    let panel = if is_long && matches!(manner, Manner::Steps | Manner::Animation) {
        Err(NoPanel::TooLong)
    } else {
        Ok(draw(stage, route, &answer::caption(&outcome, style)))
    };
    DrawnLevel { panel, outcome: Some(outcome), advice: stage.advice() }
}
