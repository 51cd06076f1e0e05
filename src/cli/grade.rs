//! `laststick grade`: a program's move in each position of a game, judged by the solver. It needs
//! no server. The report is text or JSON, and the exit code says whether every move was right.

use std::{
    io::{self, IsTerminal, Write},
    process::ExitCode,
};

use clap::Args;
use serde_json::{Value, json};

use super::{
    Failure,
    console::{Language, player},
    print,
    program::Program,
    until_stopped,
};
use crate::{
    game::{PileMove, Position, Solver, Survey, survey},
    protocol::{Fault, Game, Lang, Setup, Trial},
    text::{self, grading},
};

/// So that a program that hangs in many positions is not waited for in them all.
const MAX_TIMEOUTS: usize = 10;

#[derive(Args)]
pub struct Options {
    /// 21, 31 or nim, then options such as: total=15 takes=1,3,4 last=wins piles=3,4,5
    #[arg(value_name = "GAME and OPTIONS")]
    game: Vec<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: Language,
    #[command(flatten)]
    program: Program,
}

pub fn run(options: Options) -> Result<ExitCode, Failure> {
    let lang = options.language.chosen();
    let setup = text::parse_setup(&options.game.join(" "))
        .map_err(|why| text::describe_refusal(why, lang))?;
    let Setup { game, rules: Some(rules), seats: 2, .. } = setup else {
        return Err(grading::cannot_grade(lang).into());
    };
    if rules.norepeat() {
        return Err(grading::cannot_grade(lang).into());
    }
    let (survey, solver) = (survey(rules), Solver::new(rules));
    let trials = until_stopped(try_all(&options.program, game, &survey.positions, &solver, lang))?;
    let right = trials.iter().filter(|trial| trial.fault.is_none()).count();
    if options.json {
        print(&format!("{}\n", as_json(&survey, &trials, right, &solver)))?;
    } else {
        print(&grading::report(&survey, &trials, options.program.timeout, &player(lang)))?;
    }
    Ok(ExitCode::from(u8::from(right < survey.positions.len())))
}

/// Returns the trials in the order of their positions. It stops early if going on is of no use.
async fn try_all(
    program: &Program,
    game: Game,
    positions: &[Position],
    solver: &Solver,
    lang: Lang,
) -> Result<Vec<Trial>, Failure> {
    // These three come first: a program that breaks down in them all does so everywhere.
    let probes = [0, positions.len() / 2, positions.len() - 1];
    let (first, rest): (Vec<usize>, Vec<usize>) =
        (0..positions.len()).partition(|index| probes.contains(index));
    let mut trials: Vec<(usize, Trial)> = Vec::new();
    for &index in first.iter().chain(&rest) {
        show_progress(&format!("{}/{}", trials.len(), positions.len()));
        let position = positions[index];
        let mut trial = program
            .ask(game, position)
            .await
            .map_err(|why| grading::cannot_start(&program.name(), Some(&why), lang))?;
        let loses = |played| {
            solver.is_won(position)
                && !solver.winning_moves(position).any(|winning| winning == played)
        };
        trial.fault = trial.fault.or(trial.played().is_some_and(loses).then_some(Fault::Losing));
        let fault = trial.fault.filter(|fault| fault.is_breakdown());
        trials.push((index, trial));

        let alike =
            trials.iter().filter(|(_, trial)| fault.is_some() && trial.fault == fault).count();
        if alike == trials.len() && alike == probes.len() {
            trials.truncate(1);
            break;
        }
        if fault == Some(Fault::Timeout) && alike == MAX_TIMEOUTS {
            break;
        }
    }
    show_progress("");
    trials.sort_by_key(|&(index, _)| index);
    Ok(trials.into_iter().map(|(_, trial)| trial).collect())
}

fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        let _nobody_is_looking = write!(io::stderr(), "{text:9}\r");
    }
}

fn as_json(survey: &Survey, trials: &[Trial], right: usize, solver: &Solver) -> Value {
    let number = |number: f64| {
        if number == number as i64 as f64 { json!(number as i64) } else { json!(number) }
    };
    let failure = |trial: &Trial| {
        let answer = match trial.answer[..] {
            [take] => number(take),
            [pile, take] => json!({"pile": number(pile), "take": number(take)}),
            _ => Value::Null,
        };
        let as_move =
            |played: PileMove| trial.position.piles().map_or(json!(played.take), |_| json!(played));
        let winning: Vec<Value> = solver.winning_moves(trial.position).map(as_move).collect();
        Some(
            json!({"input": trial.game.input(trial.position), "answer": answer, "winning": winning, "why": trial.fault?, "output": trial.output, "stderr": trial.errors}),
        )
    };
    json!({"positions": survey.positions.len(), "right": right, "failures": Vec::from_iter(trials.iter().filter_map(failure)), "tried": trials.len(), "sampled": survey.total > survey.positions.len() as u64})
}
