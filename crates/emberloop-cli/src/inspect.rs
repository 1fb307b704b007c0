//! `emberloop inspect`: describes an effect file.

use crate::print;
use emberloop::Result;
use emberloop_particles::{EmitterSummary, summarize};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The effect file
    file: PathBuf,
    /// Print one line of JSON. Its fields describe the first emitter, and `emitters` lists all
    #[arg(long)]
    json: bool,
}

pub fn run(Args { file, json }: Args) -> Result<()> {
    let emitters = summarize(&crate::effect::load(&file)?);
    if json {
        let all = Vec::from_iter(emitters.iter().map(to_json));
        let mut facts = all[0].clone();
        facts["kind"] = "effect".into();
        facts["emitters"] = all.into();
        return print(facts);
    }
    let plural = if emitters.len() == 1 { "" } else { "s" };
    print(format!("An effect with {} emitter{plural}", emitters.len()))?;
    for (index, emitter) in emitters.iter().enumerate() {
        print(format!("\n{}. {}", index + 1, emitter.name).trim_end())?;
        for (label, text) in rows(emitter, &emitters) {
            print(format!("   {label:9} {text}"))?;
        }
    }
    Ok(())
}

/// The shortest decimal that is this `f32`: 0.1, and not 0.10000000149.
fn decimal(number: f32) -> Option<f64> {
    number.to_string().parse().ok()
}

fn to_json(emitter: &EmitterSummary) -> Value {
    json!({
        "name": emitter.name,
        "max_particles": emitter.max_particles,
        "emission_rate": emitter.emission_rate.and_then(decimal),
        "burst_particles": emitter.burst_particles,
        "lifetime_min": decimal(emitter.lifetime_min),
        "lifetime_max": decimal(emitter.lifetime_max),
        "duration": emitter.duration.and_then(decimal),
        "blend": emitter.blend,
        "look": emitter.look,
        "texture_width": emitter.texture_size.map(|size| size.0),
        "texture_height": emitter.texture_size.map(|size| size.1),
        "forces": emitter.forces,
        "sub_emitters": emitter.sub_emitters,
        "warnings": emitter.warnings,
    })
}

fn rows(emitter: &EmitterSummary, all: &[EmitterSummary]) -> Vec<(&'static str, String)> {
    let mut sources = Vec::from_iter(match emitter.emission_rate {
        None => Some("enough to stay full".into()),
        Some(rate) => (rate > 0.0).then(|| format!("{rate} a second")),
    });
    let (by_distance, bursts) = (emitter.rate_by_distance, emitter.burst_particles);
    sources.extend((by_distance > 0.0).then(|| format!("{by_distance} for each pixel moved")));
    sources.extend((bursts > 0).then(|| format!("{bursts} in bursts")));
    sources.extend(emitter.duration.map(|seconds| format!("for {seconds} s")));
    let parents =
        all.iter().enumerate().filter(|(_, other)| other.sub_emitters.contains(&emitter.name));
    sources.extend(parents.map(|(index, _)| format!("when emitter {} sets it off", index + 1)));
    if sources.is_empty() {
        sources.push("only when the game asks".into());
    }

    let (shortest, longest) = (emitter.lifetime_min, emitter.lifetime_max);
    let life = if shortest < longest {
        format!("{shortest} to {longest} s")
    } else {
        format!("{longest} s")
    };
    let texture = emitter.texture_size.map_or(String::new(), |(w, h)| format!(" of {w}x{h}"));
    let mut rows = vec![
        ("emits", sources.join(", ")),
        ("at most", format!("{} particles", emitter.max_particles)),
        ("lifetime", life),
        ("drawn as", format!("{}{texture}, {} blend", emitter.look, emitter.blend)),
        ("forces", emitter.forces.join(", ")),
        ("sets off", emitter.sub_emitters.join(", ")),
    ];
    rows.retain(|(_, text)| !text.is_empty());
    rows
}
