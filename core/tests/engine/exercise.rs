//! Puts one text through the whole engine. The robustness tests and the fuzzer share it.

use clonescope::protocol::*;
use clonescope::run::{Command, Document, Format, Session};
use clonescope::transform::clone::Mode;
use clonescope::transform::passes::Pass;

/// What the text is compared with.
const SECOND: &str = include_str!("../../../tests/examples/debug-records.ll");

/// Says whether the text parsed. `variety` picks the release and the mode.
pub fn whole_engine(text: &[u8], variety: usize) -> bool {
    let Some(printed) = print(text) else { return false };
    assert!(print(&printed).is_some_and(|again| again == printed), "printing is not a fixed point");

    let mode = Mode::ALL.get(variety % (Mode::ALL.len() + 1)).map(Mode::to_string);
    let passes = Pass::ALL
        .iter()
        .map(|pass| Operation::Passes { passes: vec![pass.to_string()], twice: variety.is_multiple_of(5) });
    let others = [
        Operation::default(),
        Operation::CloneFunction { function: None, mode, constants: Vec::new(), caller: Default::default() },
        Operation::CloneBlock { function: None, block: None },
        Operation::Compare,
        Operation::Diagnose,
        Operation::PassLog { pass: 0 },
    ];
    let mut session = Session::default();
    let operations: Vec<Operation> = others.into_iter().chain(passes).collect();
    let examined = variety % operations.len();
    for (index, operation) in operations.into_iter().enumerate() {
        let settings = Settings {
            operation,
            llvm: 5 + (variety % 18) as u8,
            odr: variety.is_multiple_of(7),
            focus: variety.is_multiple_of(3).then(|| "f".into()),
            ..Settings::default()
        };
        let job = Job { input: Some(text.into()), second: Some(SECOND.into()), settings };
        let Report::Run(run) = session.answer(Request::Run(job)) else { panic!("a run got another report") };
        assert!(!run.verdict.headline.is_empty());
        session.answer(Request::Graph(GraphQuery::default()));
        session.answer(Request::Replay(variety as u32 % 16));
        for target in [Target::Finding(0), Target::Line(Side::Result, variety as u32 % 40)] {
            session.answer(Request::Select(target));
        }
        if index == examined {
            slow_requests(&mut session, text);
        }
    }
    true
}

/// Every other kind of request, about the session's last run.
fn slow_requests(session: &mut Session, text: &[u8]) {
    let lines = || (0..100).collect();
    let (nodes, claims) = (vec!["in:1".into()], vec!["verdict good".into()]);
    for request in [
        Request::Graph(GraphQuery {
            overview: true,
            step: Some(3),
            expand: nodes.clone(),
            ..GraphQuery::default()
        }),
        Request::Graph(GraphQuery { search: "f".into(), ..GraphQuery::default() }),
        Request::Notes([lines(), lines()]),
        Request::Source(None),
        Request::Variables(VariableQuery::default()),
        Request::Survey,
        Request::Test,
        Request::Reduce(Some(0)),
        Request::Lesson(Exam { nodes, claims, marks: vec!["!dbg".into()], ..Exam::default() }.into()),
        Request::Open(Upload { bytes: text.into(), member: None }),
        Request::Log(LogPiece::Begin(Settings::default())),
        Request::Log(LogPiece::Bytes([b"; *** IR Dump After A on f ***\n", text].concat().repeat(2))),
        Request::Log(LogPiece::End),
        Request::Link(text.into()),
        Request::Others(vec![NamedText { name: "other.ll".into(), text: text.into() }]),
    ] {
        session.answer(request);
    }
}

/// Also checks the module, and that each message has a place in the text.
pub fn print(text: &[u8]) -> Option<Vec<u8>> {
    let execute = |command| {
        let document = Document { bytes: text.into(), ..Document::default() };
        Session::open(document, None).execute(command, &Settings::default(), &mut |_| {})
    };
    let (checked, mut printed) = (execute(Command::Check { format: Format::Text }), Vec::new());
    let output = execute(Command::Print).output;
    assert!(output.is_some() || !checked.messages.is_empty(), "a refusal must say why");
    let mut excerpts = checked.messages.iter().filter_map(|message| message.excerpt.as_ref());
    assert!(excerpts.all(|excerpt| excerpt.text.get(excerpt.marked.clone()).is_some()));
    output?(&mut printed).unwrap();
    Some(printed)
}
