//! Agents that weigh terrain.

use navcircle::{Costs, Shape};

use crate::game::{Game, Heard, at, person, to};

#[test]
fn an_agent_goes_round_a_lake_that_is_painted_in_its_way() {
    let mut game =
        Game::on(&navcircle::Level::new().floor(Shape::rectangle([0.0, 0.0], [20.0, 10.0])));
    game.app.update();
    game.navigation().map_mut().paint("lake", Shape::rectangle([8.0, 3.0], [12.0, 10.0])).unwrap();
    let costs = game.navigation().map().costs([("lake", Costs::NEVER)]).unwrap();
    let agent = game.spawn((at(2.0, 8.0), person().with_costs(costs), to(18.0, 8.0)));
    game.watch(12, |game| {
        let place = game.place_of(agent);
        assert_eq!(game.navigation().map().kind_at([place.x, place.y]), "ground");
    });
    assert_eq!(game.heard(), [Heard::Arrived(agent)]);
}
