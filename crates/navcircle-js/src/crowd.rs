//! Many agents that avoid each other.

use navcircle::{Goal, Member, MemberState, Place, RegionId, Shape};
use navcircle_js_values::{Bytes, Record, flat, list, pair, read};
use wasm_bindgen::prelude::*;

use crate::Thrown;
use crate::map::NavMap;
use crate::path::no_path;

/// Discs and long bodies of any size that walk to their goals and avoid each other.
#[wasm_bindgen]
pub struct Crowd(navcircle::Crowd);

#[wasm_bindgen]
impl Crowd {
    /// An empty crowd.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "CrowdOptions")] options: &JsValue,
    ) -> Thrown<Self> {
        let options = read::<Option<_>>("options", options)?.unwrap_or_default();
        Ok(Self(navcircle::Crowd::with_options(&options)?))
    }

    /// Loads a saved crowd. Given the same map, it goes on with the same bits.
    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: &JsValue,
    ) -> Thrown<Self> {
        Ok(Self(navcircle::Crowd::from_bytes(&read::<Bytes>("bytes", bytes)?.0)?))
    }

    /// Its whole state, with the same bytes on every platform.
    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Adds a member at the nearest place where it fits, and returns its id.
    pub fn add(
        &mut self,
        map: &NavMap,
        #[wasm_bindgen(unchecked_param_type = "Point")] position: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "MemberOptions")] options: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Goal")] goal: &JsValue,
    ) -> Thrown<u64> {
        let (position, goal): (Place, Goal) = (read("position", position)?, read("goal", goal)?);
        Ok(self.0.add(&map.0, position, &read("options", options)?, goal)?.to_bits())
    }

    /// Takes a member out.
    pub fn remove(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Id")] id: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.remove(read("id", id)?)?)
    }

    /// Gives a member something else to do.
    #[wasm_bindgen(js_name = setGoal)]
    pub fn set_goal(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Id")] id: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Goal")] goal: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.set_goal(read("id", id)?, read::<Goal>("goal", goal)?)?)
    }

    /// Gives many members one order. They share a search, and keep together on the way.
    pub fn order(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<Id>")] ids: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Order")] order: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.order(&read::<Vec<_>>("ids", ids)?, &read("order", order)?)?)
    }

    /// Changes a member's size, pace or manners.
    #[wasm_bindgen(js_name = setOptions)]
    pub fn set_options(
        &mut self,
        map: &NavMap,
        #[wasm_bindgen(unchecked_param_type = "Id")] id: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "MemberOptions")] options: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.set_options(&map.0, read("id", id)?, &read("options", options)?)?)
    }

    /// Puts a member somewhere else, or as near as it fits. It keeps its goal.
    pub fn place(
        &mut self,
        map: &NavMap,
        #[wasm_bindgen(unchecked_param_type = "Id")] id: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Point")] position: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.place(&map.0, read("id", id)?, read::<Place>("position", position)?)?)
    }

    /// Ends the jump of a member with `manualJumps`. It lands as soon as the exit has room.
    #[wasm_bindgen(js_name = endJump)]
    pub fn end_jump(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Id")] id: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.end_jump(read("id", id)?)?)
    }

    /// Marks a region in which members have only `factor` of their speed, and returns its id.
    #[wasm_bindgen(js_name = addRegion)]
    pub fn add_region(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Area")] shape: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] factor: &JsValue,
    ) -> Thrown<u64> {
        Ok(self.0.add_region(read::<Shape>("shape", shape)?, read("factor", factor)?)?.to_bits())
    }

    /// Takes a region away.
    #[wasm_bindgen(js_name = removeRegion)]
    pub fn remove_region(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Id")] id: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.remove_region(RegionId::from_bits(read("id", id)?))?)
    }

    /// Moves everybody on, by at most one second.
    pub fn step(
        &mut self,
        map: &NavMap,
        #[wasm_bindgen(unchecked_param_type = "number")] seconds: &JsValue,
    ) -> Thrown<()> {
        Ok(self.0.step(&map.0, read("seconds", seconds)?)?)
    }

    /// The member with this id, unless it has been removed.
    #[wasm_bindgen(unchecked_return_type = "Member | undefined")]
    pub fn member(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Id")] id: &JsValue,
    ) -> Thrown<JsValue> {
        Ok(self.0.member(read("id", id)?).map(member).into())
    }

    /// The points that a member means to pass next: of a long route, only a few dozen.
    pub fn waypoints(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Id")] id: &JsValue,
    ) -> Thrown<Option<Vec<f64>>> {
        Ok(self.0.member(read("id", id)?).map(|member| flat(member.waypoints())))
    }

    /// How many members there are.
    #[wasm_bindgen(getter)]
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The members' ids in the order they were added, except that one takes a removed one's place.
    pub fn ids(&self) -> Vec<u64> {
        self.0.members().map(|member| member.id().to_bits()).collect()
    }

    /// The state of each member, in the order of `ids`.
    #[wasm_bindgen(unchecked_return_type = "Member[\"state\"][]")]
    pub fn states(&self) -> JsValue {
        // Making a string costs more than all the rest, so each is made once.
        let mut names: Vec<(&str, JsValue)> = Vec::new();
        list(self.0.members().map(|member| {
            let name = member.state().name();
            let index = names.iter().position(|known| known.0 == name).unwrap_or_else(|| {
                names.push((name, name.into()));
                names.len() - 1
            });
            names[index].1.clone()
        }))
    }

    /// The ids of those whose state the last step changed.
    pub fn changed(&self) -> Vec<u64> {
        self.0.changed().map(|member| member.id().to_bits()).collect()
    }

    /// The x and y of each member, in the order of `ids`.
    pub fn positions(&self) -> Vec<f64> {
        flat(self.0.members().map(Member::position))
    }

    /// The index of each member's storey, in the order of `ids`.
    pub fn storeys(&self) -> Vec<usize> {
        self.0.members().map(Member::storey).collect()
    }

    /// The velocity of each member, in the order of `ids`.
    pub fn velocities(&self) -> Vec<f64> {
        flat(self.0.members().map(Member::velocity))
    }

    /// The way each member faces, as a unit vector, in the order of `ids`.
    pub fn headings(&self) -> Vec<f64> {
        flat(self.0.members().map(Member::heading))
    }
}

fn member(member: &Member) -> Record {
    let reason = match member.state() {
        MemberState::NoPath(reason) => no_path(reason).ok(),
        _ => None,
    };
    Record::default()
        .with("reason", reason)
        .with("state", member.state().name())
        .with("radius", member.radius())
        .with("position", pair(member.position()))
        .with("velocity", pair(member.velocity()))
        .with("heading", pair(member.heading()))
        .with("joints", flat(member.joints().iter().copied()))
        .with("storeys", Vec::from_iter(member.storeys()))
        .with("jump", member.jump().map(|jump| jump as u32))
}
