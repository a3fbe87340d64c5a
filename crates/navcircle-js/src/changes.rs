//! Obstacles, doors and jumps on a baked map.

use navcircle::{Door, Jump, Obstacle};
use navcircle_js_values::{Record, blame, list, pair, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::map::NavMap;
use crate::queries::trip;
use crate::storeys::or_first;

#[wasm_bindgen]
impl NavMap {
    /// Puts an obstacle on the map without baking it again, and returns its id.
    #[wasm_bindgen(js_name = addObstacle)]
    pub fn add_obstacle(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Obstacle")] obstacle: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] storey: &JsValue,
    ) -> Thrown<u64> {
        Ok(self
            .0
            .add_obstacle_on(or_first(storey)?, read::<Obstacle>("obstacle", obstacle)?)?
            .to_bits())
    }

    /// Moves or reshapes an obstacle.
    #[wasm_bindgen(js_name = replaceObstacle)]
    pub fn replace_obstacle(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Id")] id: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Obstacle")] obstacle: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.replace_obstacle(read("id", id)?, read::<Obstacle>("obstacle", obstacle)?)?)
    }

    /// Takes an obstacle away.
    #[wasm_bindgen(js_name = removeObstacle)]
    pub fn remove_obstacle(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Id")] id: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.remove_obstacle(read("id", id)?).map(drop)?)
    }

    /// Whether the obstacle would cut the agent off from its goal. The map stays as it is.
    #[wasm_bindgen(js_name = wouldBlock)]
    pub fn would_block(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Obstacle")] obstacle: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] to: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Agent")] agent: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] storey: &JsValue,
    ) -> Thrown<bool> {
        let (from, to, agent) = trip(from, to, agent)?;
        Ok(self.0.would_block_on(
            or_first(storey)?,
            read::<Obstacle>("obstacle", obstacle)?,
            from,
            to,
            agent,
        )?)
    }

    /// The level's doors in its order, and then those that were added, as they stand now.
    #[wasm_bindgen(unchecked_return_type = "{ name: string; open: boolean; keys: bigint }[]")]
    pub fn doors(&self) -> JsValue {
        list(self.0.doors().iter().map(|Door { name, open, keys, .. }| {
            Record::default().with("name", name).with("open", *open).with("keys", *keys)
        }))
    }

    /// Opens or shuts the door with this index.
    #[wasm_bindgen(js_name = setDoorOpen)]
    pub fn set_door_open(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] door: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "boolean")] open: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.set_door_open(read("door", door)?, read("open", open)?)?)
    }

    /// Adds a door, and returns its index.
    #[wasm_bindgen(js_name = addDoor)]
    pub fn add_door(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Door")] door: &JsValue,
    ) -> Thrown<usize> {
        let door = blame("door", navcircle_js_values::door(door, self.0.storeys()))?;
        Ok(self.0.add_door(door)?)
    }

    /// Takes away the door with this index. Those after it move up by one.
    #[wasm_bindgen(js_name = removeDoor)]
    pub fn remove_door(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] door: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.remove_door(read("door", door)?).map(drop)?)
    }

    /// The level's jumps in its order, and then those that were added.
    #[wasm_bindgen(
        unchecked_return_type = "{ from: Float64Array; to: Float64Array; tag: bigint }[]"
    )]
    pub fn jumps(&self) -> JsValue {
        list(self.0.jumps().iter().map(|&Jump { from, to, tag, .. }| {
            Record::default().with("from", pair(from)).with("to", pair(to)).with("tag", tag)
        }))
    }

    /// A line for each jump that is meant for this radius, but has an end where it does not fit.
    #[wasm_bindgen(js_name = jumpWarnings)]
    pub fn jump_warnings(
        &self,
        #[wasm_bindgen(unchecked_param_type = "number")] radius: &JsValue,
    ) -> Thrown<Vec<String>> {
        Ok(self.0.jump_warnings(read("radius", radius)?))
    }

    /// Adds a jump, and returns its index.
    #[wasm_bindgen(js_name = addJump)]
    pub fn add_jump(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Jump")] jump: &JsValue,
    ) -> Thrown<usize> {
        let jump = blame("jump", navcircle_js_values::jump(jump, self.0.storeys()))?;
        Ok(self.0.add_jump(jump)?)
    }

    /// Takes away the jump with this index. Those after it move up by one.
    #[wasm_bindgen(js_name = removeJump)]
    pub fn remove_jump(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] jump: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.remove_jump(read("jump", jump)?).map(drop)?)
    }

    /// Whether queries run at full speed: false from a change until the next `refresh`.
    #[wasm_bindgen(getter = isFresh)]
    pub fn is_fresh(&self) -> bool {
        self.0.is_fresh()
    }

    /// Builds again what changes have outdated, the prepared radii above all. Until then, queries
    /// near a change are slower, and give the same paths. A `Refresher` does it a little at a time.
    pub fn refresh(&mut self) {
        self.0.refresh();
    }
}
