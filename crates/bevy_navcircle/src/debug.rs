//! Drawing what the plugin sees.

use std::f64::consts::TAU;

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::Color;
use bevy_color::palettes::css::{DEEP_SKY_BLUE, GOLD, LIME, SLATE_GRAY, TOMATO, WHITE};
use bevy_ecs::prelude::*;
use bevy_gizmos::AppGizmoBuilder;
use bevy_gizmos::prelude::{GizmoConfigGroup, Gizmos};
use bevy_reflect::Reflect;
use navcircle::{Member, MemberState, NavMap, Point};

use crate::crowd::NavCrowd;
use crate::{NavSystems, Navigation};

const DISC_SIDES: u32 = 24;

/// Draws the walls, jumps, agents and routes with gizmos, at a third coordinate of 0. An agent is
/// blue when moving, green when arrived, gold when stuck and red without a path.
#[derive(Clone, Copy, Debug, Default)]
pub struct NavDebugPlugin;

/// The group in Bevy's `GizmoConfigStore` that turns the drawing on and off, and sets its lines.
#[derive(GizmoConfigGroup, Reflect, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct NavGizmos;

impl Plugin for NavDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<NavGizmos>()
            .add_systems(PostUpdate, draw.after(NavSystems).run_if(resource_exists::<Navigation>));
    }
}

/// A map's walls, traced once for each revision.
#[derive(Default)]
struct Outline {
    revision: Option<u64>,
    rings: Vec<Vec<Point>>,
}

impl Outline {
    fn of(&mut self, map: &NavMap) -> &[Vec<Point>] {
        if self.revision.replace(map.revision()) != Some(map.revision()) {
            self.rings = map.outline();
        }
        &self.rings
    }
}

fn draw(
    mut gizmos: Gizmos<NavGizmos>,
    navigation: Res<Navigation>,
    crowd: Res<NavCrowd>,
    mut outline: Local<Outline>,
) {
    if !gizmos.config.enabled {
        return;
    }
    let (map, space) = (navigation.map(), navigation.space());
    let world = |point: Point| space.to_world(point);
    for ring in outline.of(map) {
        gizmos.lineloop(ring.iter().copied().map(world), WHITE);
    }
    for jump in map.jumps() {
        let edges = [[jump.from, jump.spans[0]], [jump.to, jump.spans[1]]];
        let [from, to] = edges.map(|[start, span]| world(start + span * 0.5));
        gizmos.arrow(from, to, SLATE_GRAY);
        for [start, span] in edges.into_iter().filter(|edge| edge[1] != Point::ZERO) {
            gizmos.line(world(start), world(start + span), SLATE_GRAY);
        }
    }
    for member in crowd.0.members() {
        let route = [member.position()].into_iter().chain(member.waypoints());
        gizmos.linestrip(route.map(world), SLATE_GRAY);
        gizmos.linestrip(member.joints().iter().copied().map(world), color(member));
        for &joint in member.joints() {
            let spoke = |side| Point::from_angle(TAU * f64::from(side) / f64::from(DISC_SIDES));
            let rim = (0..DISC_SIDES).map(|side| joint + spoke(side) * member.radius());
            gizmos.lineloop(rim.map(world), color(member));
        }
    }
}

fn color(member: &Member) -> Color {
    Color::from(match member.state() {
        MemberState::Moving => DEEP_SKY_BLUE,
        MemberState::Arrived => LIME,
        MemberState::Stuck => GOLD,
        _ => TOMATO,
    })
}
