//! `strew blaster`, and the rules behind its screen.

use fancy_regex::{Expr, escape};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use strew::games::blaster::{Breach, Game, Marks, Origin, PANE_SIZE, Pattern, RegexError, Round};

use crate::support::{Ran, Sandbox};

fn score(regex: &str) -> Ran {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("blaster --score");
    command.arg(regex);
    Ran::of(command, b"")
}

/// Wins the round with a regex that is new each time, and returns the round.
fn win(game: &mut Game) -> Round {
    let round = game.round().clone();
    let regex = format!("{}|#{}", escape(&round.attack), round.number);
    let played = game.play(&regex, round.target.as_deref().unwrap_or_default()).unwrap();
    assert!(played.holds(), "{round:?}: {played:?}");
    round
}

fn rounds(seed: u64, length: Option<usize>) -> Vec<Round> {
    let mut game = Game::new(seed, length.map(|length| length.to_string().parse().unwrap()));
    (0..20).map(|_| win(&mut game)).collect()
}

#[test]
fn score_prints_the_points() {
    let table = [
        ("a.c", 1),
        ("[a-c]+", 4),
        (r"(ab)\1", 7),
        (r"\d{2,5}", 5),
        (r"(?=a)\w+", 12),
        (r"\.", 0),
        ("[.*]", 2),
        ("-?", 1),
    ];
    for (regex, points) in table {
        assert_eq!(score(regex).exits(0).stdout, format!("{points}\n"), "{regex}");
    }
}

#[test]
fn a_sign_scores_only_where_it_acts_as_one() {
    #[rustfmt::skip]
    let table = [
        ("", 0), ("^a|b?$", 4), ("a{2}", 5), ("a{2, 5}", 5), ("a{0,1}", 5), ("a{1,}", 5), ("a{x}", 0), ("{2}", 0),
        (r"a\{2}", 0), (r"\\.", 1), (r"\\1", 0), ("[]|]", 2), (r"[^\].]", 2), ("[[:alpha:]+]", 2), ("[a{2, 5}]", 2),
        ("(?:a)", 2), ("(?i)a", 0), ("(?i:a)", 2), ("a*?", 2), ("a??", 1), ("a++", 2), (r"\x{41}\p{L}", 0),
        (r"(?<n>a)\k<n>", 7), ("(?P<n>a)(?P=n)", 7), ("(?<!a)(?<=b)(?!c)", 30), ("é+", 2),
    ];
    for (regex, points) in table {
        assert_eq!(Pattern::new(regex).map(|it| it.points()), Ok(points), "{regex}");
    }
}

/// Right for regexes without the signs that fancy-regex's tree drops or merges.
fn points_of_tree(part: &Expr) -> u32 {
    let own = match part {
        Expr::Any { .. } | Expr::Assertion(_) | Expr::Repeat { lo: 0, hi: 1, .. } => 1,
        Expr::Alt(choices) => choices.len() as u32 - 1,
        Expr::Group(_) | Expr::Delegate { .. } | Expr::Repeat { hi: usize::MAX, .. } => 2,
        Expr::Repeat { .. } | Expr::Backref { .. } => 5,
        Expr::LookAround(..) => 10,
        _ => 0,
    };
    own + part.children_iter().map(points_of_tree).sum::<u32>()
}

#[test]
fn points_agree_with_the_tree_that_is_matched() {
    let pieces: Vec<_> = r"é - . | ? ^ $ * + [ ] [^ [é] ( ) (é) \ \1 {2} {2,3} { } (?= (?<!".split(' ').collect();
    let mut random = Pcg64::seed_from_u64(10);
    let mut valid = 0;
    for _ in 0..6000 {
        let regex: String = (0..random.gen_range(1..8)).map(|_| *pieces.choose(&mut random).unwrap()).collect();
        if let Ok(pattern) = Pattern::new(&regex) {
            assert_eq!(pattern.points(), points_of_tree(&Expr::parse_tree(&regex).unwrap().expr), "{regex}");
            valid += 1;
        }
    }
    assert!(valid > 500, "{valid}");
}

#[test]
fn an_invalid_regex_is_explained() {
    let table = [
        ("a(b", "column 4: a `(` is not closed"),
        ("é{2, 5})|(b", "column 8: this `)` closes nothing"),
        ("*a", "column 1: there is nothing here to repeat"),
        ("a**", "column 3: there is nothing here to repeat"),
        ("[z-a]", "invalid character class range"),
        ("a{5,2}", "greater number first"),
        (r"(a)\2", "there is no group 2"),
        (r"(a\g<1>?)", "not part of the game"),
        ("(?x)a#.*", "not part of the game"),
        (r"((\b){60}){999999999}", "more than 64 times"),
        (&"a".repeat(201), "limit of 200 characters"),
    ];
    for (regex, message) in table {
        assert_eq!(score(regex).exits(1).tells(message).stdout, "");
    }
}

#[test]
fn playing_needs_a_terminal_and_a_length_in_range() {
    let sandbox = Sandbox::new();
    sandbox.run("blaster --seed 1 -l 8").exits(2).tells("needs a terminal").tells("--score");
    sandbox.run("blaster -l 2").exits(2).tells("needs a terminal");
    sandbox.run("blaster --length 0").exits(2).tells("from 1 to 50");
}

#[test]
fn a_match_must_be_whole_by_any_route() {
    let matches = |regex, text| Pattern::new(regex).unwrap().matches_whole(text).unwrap();
    assert!(matches("a|ab", "ab") && matches("a+?", "aaa") && matches("a{2, 5}", "aaa") && matches(r"(.)\1", "aa"));
    assert!(!matches("a|b", "ab") && !matches("b", "abc"));
}

#[test]
fn runaway_backtracking_lets_the_attack_through() {
    let game = Game::new(1, "50".parse().ok());
    assert_eq!(game.assess(r"(.|..|(?=.).)*\1#", "").breach, Some(Breach::Invalid(RegexError::Backtracks)));
}

#[test]
fn a_defence_wins_or_loses_its_points() {
    let mut game = Game::new(3, None);
    let first = game.round().attack.clone();
    assert_eq!(game.assess(&first[..2], "").attack, Marks::Parts(std::iter::once(0..2).collect()));
    assert!(game.play(&format!("({first})+"), "").unwrap().holds());
    assert_eq!(game.score(), 4);
    for (regex, breach, score) in [(&*format!("({first})+"), Breach::Used, 0), ("#{2, 3}", Breach::Miss, -5)] {
        let attack = game.round().attack.clone();
        assert_eq!(game.play(regex, "").unwrap().breach, Some(breach));
        assert_eq!((game.score(), game.got_through().last()), (score, Some(&attack)));
    }
    assert_eq!(game.assess("#{2,3}", "").breach, Some(Breach::Used));
    let bystanders = game.round().bystanders.join(", ");
    assert_eq!(game.play(".*", "").unwrap().breach, None);
    assert_eq!((game.score(), game.casualties(), game.got_through().len()), (-8, &[bystanders][..], 2));
}

/// A round in which `chalk` attacks beside `grape` and `eagle`.
fn chalk() -> Game {
    let mut game = Game::new(1, None);
    win(&mut game);
    assert_eq!((&*game.round().attack, game.round().bystanders.join(" ")), ("chalk", "grape eagle".to_owned()));
    game
}

#[test]
fn a_sign_that_changes_no_match_wins_nothing() {
    #[rustfmt::skip]
    let table = [
        ("^chalk$", 0), ("((((chalk))))", 0), ("(?:ch)(?<n>alk)", 0), ("[c][h][a#][l]k", 0), ("c{1}h{1,1}alk", 0),
        ("chalk#?#*#{0}", 0), (r"chalk\x23?\pN{0}", 0), ("chalk|#.*[a-z]{9}(?=.)", 0), ("chalk|chalk|", 0),
        (r"()\1\1chalk", 0), ("(?=c)(?!g)chalk(?<=k)", 0), ("chalk(?:|)", 0), ("chalk.{0}", 0),
        // Too large to try.
        ("c.{1,9999}", 0),
        // Of signs that do the same work, one is paid.
        ("(?=c)(?=c)(?=c).halk", 11), (r"(?=\b(?=(?=c))).halk", 11), ("(?!(?!(?!(?!(?!d))))).halk", 11),
        ("((c+)+)+halk", 2), ("chalk|c.alk|c.alk", 1), ("c.*.*.*", 3),
    ];
    let game = chalk();
    for (regex, points) in table {
        let assessment = game.assess(regex, "");
        assert_eq!((assessment.holds(), assessment.points), (true, points), "{regex}: {:?}", assessment.idle);
    }
    let padded = game.assess(&format!("{}chalk", "(?=)".repeat(30)), "");
    assert_eq!((padded.gain(), padded.idle), (0, vec!["(?=".to_owned()]));
}

#[test]
fn a_sign_that_changes_a_match_wins_its_points() {
    let game = chalk();
    #[rustfmt::skip]
    let regexes = [
        "c.alk", "c[a-z]+", "[cq]halk", "c?halk", "chalk+", r"c\w{4}", r"(?=c)\w+", r"\w+(?<!e)", "(?!g|e).*",
        "(ch)+alk", "ch(al)?k", "(?i)[A-C]HALK", r"(.)(?!\1).alk", "c(h|i)alk", "(?i:C)halk", r"c\w{2, 5}", r"c\w{1,200}", r"c\pL\D[^]\d]+", "c[[:alpha:]-]+",
    ];
    for regex in regexes {
        let assessment = game.assess(regex, "");
        assert_eq!(
            assessment.gain(),
            i64::from(Pattern::new(regex).unwrap().points()),
            "{regex}: {:?}",
            assessment.idle
        );
    }
}

#[test]
fn a_failed_defence_loses_the_points_of_idle_signs_too() {
    assert_eq!([chalk().assess("(?=)#", "").gain(), chalk().assess("(?=).*", "").gain()], [-10, -13]);
}

#[test]
fn a_group_that_the_replacement_needs_wins_its_points() {
    let mut game = Game::new(4, None);
    while game.round().target.is_none() {
        win(&mut game);
    }
    let Round { attack, target, .. } = game.round().clone();
    let target = target.unwrap();
    let (at, shared) = attack.char_indices().find(|&(_, it)| it.is_alphanumeric() && target.contains(it)).unwrap();
    let regex = format!("({})({shared})({})", escape(&attack[..at]), escape(&attack[at + 1..]));
    assert_eq!(game.assess(&regex, &target).gain(), 0);
    assert_eq!(game.assess(&regex, &target.replace(shared, "${2}")).gain(), 2);
}

#[test]
fn padding_never_adds_to_a_win() {
    let pads = ["(?=)", "(?!#)", "(?<!#)", "#?", "#*", "(#)?", "(?:#|)", "[#%]{0,3}", "(?!(?!))", "(?=.*)", "(?:#+)?"];
    let (game, mut random) = (chalk(), Pcg64::seed_from_u64(2));
    for _ in 0..100 {
        let mut pad = || *pads.choose(&mut random).unwrap();
        let regex = format!("{}c{}{}.+{}k{}", pad(), pad(), pad(), pad(), pad());
        assert_eq!(game.assess(&regex, "").gain(), 3, "{regex}");
    }
}

#[test]
fn either_full_pane_ends_the_game() {
    for (regex, filled) in [("(", [PANE_SIZE, 0]), (".*|", [0, PANE_SIZE])] {
        let mut game = Game::new(5, None);
        let played = (0..20).map_while(|turn| game.play(&format!("{regex}{turn}"), "")).count();
        assert_eq!((played, [game.got_through().len(), game.casualties().len()]), (PANE_SIZE, filled));
    }
}

#[test]
fn a_seed_repeats_a_game() {
    assert_eq!(rounds(7, None), rounds(7, None));
    assert_ne!(rounds(7, None), rounds(8, None));
}

#[test]
fn every_length_gives_rounds_that_can_be_won() {
    let short_ones = (0..10).flat_map(|seed| [(seed, 1), (seed, 2)]);
    for (seed, length) in (3..=50).map(|length| (length as u64, length)).chain(short_ones) {
        for round in rounds(seed, Some(length)) {
            for text in round.bystanders.iter().chain([&round.attack]) {
                assert_eq!(text.trim().len(), length, "{round:?}");
            }
            assert_ne!(round.target.as_ref(), Some(&round.attack));
        }
    }
}

#[test]
fn rounds_grow_harder() {
    let shapes = ["[a-z]+", r"(?:(.)\1+)+.?", r"([a-z]+)(\W\1)+\d*"].map(|shape| Pattern::new(shape).unwrap());
    for seed in 0..10 {
        let rounds = rounds(seed, None);
        for (stage, shape) in rounds.chunks(4).zip(&shapes) {
            assert!(stage[..3].iter().all(|round| shape.matches_whole(&round.attack).unwrap()), "{stage:?}");
        }
        for round in &rounds[12..] {
            let slips = |text: &String| text.bytes().zip(round.attack.bytes()).filter(|(a, b)| a != b).count();
            assert!(round.bystanders.iter().all(|text| (1..=2).contains(&slips(text))), "{round:?}");
        }
        assert_eq!(rounds.iter().find(|round| round.target.is_some()).unwrap().number, 13);
    }
}

#[test]
fn failed_and_beaten_attacks_come_back() {
    let mut game = Game::new(2, None);
    let failed = game.round().attack.clone();
    game.play("#", "");
    let later: Vec<_> = (2..=8).map(|_| win(&mut game)).collect();
    assert_eq!((&later[2].attack, later[2].origin), (&failed, Origin::Failed));
    assert_eq!(later[6].origin, Origin::Beaten);
    assert!(later[..6].iter().any(|round| round.attack == later[6].attack));
}

#[test]
fn a_replacement_must_give_the_target() {
    let mut game = Game::new(4, None);
    while game.round().target.is_none() {
        win(&mut game);
    }
    let (head, tail) = game.round().attack.split_at(1);
    let regex = format!("({})(?<rest>{})", escape(head), escape(tail));
    let wrong = game.assess(&regex, r"$2a\10${rest}$$\\é$");
    assert_eq!((wrong.result, wrong.breach), (Some(format!(r"{tail}a{head}0{tail}$\é$")), Some(Breach::WrongResult)));
    for (template, message) in [("$3", "no group `3`"), ("${rest", "not closed")] {
        assert!(game.assess(&regex, template).breach.unwrap().to_string().contains(message));
    }
    assert!(game.assess(&regex, game.round().target.as_ref().unwrap()).holds());
}
