//! The sandbox: what a pack cannot do, and that its cases never vary.

use crate::support::{Ran, Sandbox};

fn cases(lua: &str) -> Ran {
    Sandbox::new().write_pack("p", &[("x", lua)]).run("pack cases p/x --cases 1")
}

fn input_from(body: &str) -> String {
    let ran = cases(&format!("local function f() {body} end function generateTestCase() return f(), '' end")).exits(0);
    ran.json()[0]["input"].as_str().unwrap().to_owned()
}

#[test]
fn what_is_withheld_is_named() {
    for (lua, name) in [
        ("os.execute('touch x')", "os"),
        ("io.open('x', 'w')", "io"),
        ("debug.sethook()", "debug"),
        ("string.dump(print)", "dump"),
        ("package.loadlib('x', '*')", "loadlib"),
        ("require('os')", "os"),
        ("setmetatable({}, {__gc = function() while true do end end})", "__gc"),
    ] {
        cases(&format!("\n{lua}")).exits(2).tells(&format!("packs/p/x.lua:2: `{name}` is not available"));
    }
    assert!(input_from(r"return select(2, load('\27Lua', 'x', 'b'))").contains("attempt to load a binary chunk"));
    cases("\x1bLuaT").exits(2).tells("binary chunk");
}

#[test]
fn errors_name_their_file_and_line() {
    cases("function generateTestCase()\n  return 1 +\nend").exits(2).tells("packs/p/x.lua:3: unexpected symbol");
    cases("function generateTestCase()\n  local s = ('%d'):format('x')\nend")
        .exits(2)
        .tells("packs/p/x.lua:2: bad argument");
    cases("function generateTestCase() return 'a' end")
        .exits(2)
        .tells("packs/p/x.lua:1: `generateTestCase` returned nil");
    let sandbox = Sandbox::new();
    sandbox.write_pack("p", &[("x", "require('lib.bad')")]).write("packs/p/lib/bad.lua", "\n\nerror('boom')");
    sandbox.run("-l p/x").exits(2).tells("packs/p/lib/bad.lua:3: boom");
}

#[cfg(unix)]
#[test]
fn no_path_leaves_the_pack() {
    let sandbox = Sandbox::new();
    sandbox.write("secret.lua", "function generateTestCase() return 'secret', '' end");
    let absolute = format!("require('{}')", sandbox.path("secret").display());
    let levels = [
        ("dots", "require('../../secret')"),
        ("absolute", &absolute),
        ("linked", "require('link')"),
        ("../../up", ""),
        ("link", ""),
    ];
    sandbox.write_pack("p", &levels).write("up.lua", sandbox.read("secret.lua"));
    std::fs::remove_file(sandbox.path("packs/p/link.lua")).unwrap();
    std::os::unix::fs::symlink(sandbox.path("secret.lua"), sandbox.path("packs/p/link.lua")).unwrap();
    for (stem, cause) in [
        ("dots", "no such file"),
        ("absolute", "no such file"),
        ("linked", "outside"),
        ("up", "outside"),
        ("link", "outside"),
    ] {
        sandbox.run(&format!("pack cases p/{stem}")).exits(2).tells(cause);
    }
    sandbox.write("packs/p/pack.json", sandbox.read("packs/p/pack.json").replace("luaFile", "casesFile"));
    sandbox.run("pack cases p/up").exits(2).tells("outside");
}

#[test]
fn tables_are_walked_in_a_fixed_order() {
    let walk = |table: &str| {
        input_from(&format!(
            "local t, s = {table}, '' for k in pairs(t) do s = s .. tostring(k) .. ' '; t[k] = nil; next(t) end return s"
        ))
    };
    assert_eq!(walk("{z = 1, b = 1, y = 1, a = 1, 5, 6, [true] = 1, [0] = 1}"), "1 2 0 true a b y z ");
    assert_eq!(walk("{7, 8, 9}"), "1 2 3 ");
    assert_eq!(input_from("return next({q = 1, k = 1, m = 1})"), "k");
    cases("for _ in pairs({[{}] = 1, [{}] = 2}) do end").exits(2).tells("no fixed order");
}

#[test]
fn next_is_cheap_and_sees_new_keys() {
    let drain = |key: &str| {
        input_from(&format!(
            "local t, n = {{}}, 0 for i = 1, 20000 do t[{key}] = 1 end while next(t) do t[next(t)] = nil; n = n + 1 end return n"
        ))
    };
    assert_eq!([drain("'k' .. i"), drain("i * 7")], ["20000"; 2]);
    let body = "local t, s = {b = 1, c = 1}, '' for _ in pairs(t) do end t.b = nil; next(t); t.a, t.b = 1, 1
        for k in next, t do s = s .. k end return s";
    assert_eq!(input_from(body), "cab");
    assert_eq!(input_from("local t = {a = 1} next(t) t.b, t.c = 1, 1 return (next(t, 'b'))"), "c");
}

#[test]
fn require_follows_the_path_and_preloads_within_the_pack() {
    let lua = "package.path = package.path .. ';./lib/?.lua' package.preload.c = function() return 'C' end
        function generateTestCase() return require('a') .. require('b') .. require('c'), type(select(2, pcall(require, 'bad'))) end";
    let sandbox = Sandbox::new();
    sandbox
        .write_pack("p", &[("x", lua)])
        .write("packs/p/lib/a.lua", "return 'A'")
        .write("packs/p/b/init.lua", "return 'B'");
    sandbox
        .write("packs/p/bad.lua", "(")
        .run("pack cases p/x --cases 1")
        .prints(r#"{"input":"ABC","expected":"string"}"#);
}

#[test]
fn neither_the_clock_nor_an_address_gets_in() {
    let body = "math.randomseed() return math.random(1e15) .. tostring({}) .. ('%s'):format(print)";
    assert_eq!(input_from(body), input_from(body));
}

#[test]
fn a_long_sort_leaves_ties_where_luas_own_would() {
    // Numbers with no comparator go to Lua's own sort, and 1 and 1.0 are ties that can be told apart.
    let body = "local a, b = {}, {}
        for i = 1, 300 do a[i] = math.random(40) + (i % 2 == 0 and 0 or 0.0); b[i] = a[i] end
        table.sort(a) table.sort(b, function(x, y) return x < y end)
        return tostring(table.concat(a, ' ') == table.concat(b, ' '))";
    assert_eq!(input_from(body), "true");
}

#[test]
fn a_level_that_runs_away_is_the_packs_fault_and_the_batch_goes_on() {
    let spin = "function() while true do end end";
    let levels = [
        ("loop", "while true do end".to_owned(), "budget"),
        ("pcall", format!("while true do pcall({spin}) end"), "budget"),
        ("xpcall", format!("while true do xpcall({spin}, {spin}) end"), "budget"),
        ("coroutine", format!("while true do coroutine.resume(coroutine.create({spin})) end"), "budget"),
        ("printing", "while true do print('again') end".to_owned(), "budget"),
        ("memory", "local t = {} while true do t[#t + 1] = ('x'):rep(1e5) .. #t end".to_owned(), "64 MiB"),
        ("recursion", "local function f() return 1 + f() end f()".to_owned(), "recursion.lua"),
        ("find", "string.find(('a'):rep(80), ('a*'):rep(30) .. 'b')".to_owned(), "watchdog"),
        ("rep", "local _ = (''):rep(1e15)".to_owned(), "watchdog"),
    ];
    let sandbox = Sandbox::new();
    let mut pack: Vec<_> = levels.iter().map(|(stem, lua, _)| (*stem, lua.as_str())).collect();
    pack.push(("fine", "function generateTestCase() return 'a', 'b' end"));
    let records: String =
        pack.iter().map(|(stem, _)| format!("{{\"level\":\"p/{stem}\",\"program\":\"a=b\"}}\n")).collect();
    let ran = sandbox.write_pack("p", &pack).feed("batch --jobs 2 --cases 1", records).exits(2);
    let results = ran.json();
    for ((stem, _, cause), result) in levels.iter().zip(&results) {
        let message = result["error"]["message"].as_str().unwrap();
        // On a slow machine the watchdog may come before the budget.
        assert!(message.contains(cause) || message.contains("watchdog"), "{stem}: {message}");
    }
    assert_eq!(results[levels.len()]["verdict"], "accepted");
    assert!(ran.stderr.len() < 70_000);
}

#[test]
fn a_pack_may_name_its_files_from_the_folder_that_holds_the_packs() {
    let lua = r#"package.path = "./packs/q/sub/?.lua;" .. package.path
        local parts = { require("packs.q.lib"), dofile("packs/q/lib.lua"), dofile("./packs\\q\\lib.lua"), (require("deep")),
            loadfile("packs/q/named.lua", "t", { name = "N" })(), package.config:sub(1, 1) }
        function generateTestCase() return table.concat(parts), select(2, loadfile("gone.lua")) end"#;
    let sandbox = Sandbox::new();
    let (other, up) = ("dofile('packs/other/lib.lua')", "dofile('packs/q/../other/lib.lua')");
    sandbox.write_pack("q", &[("x", lua), ("other", other), ("up", up), ("stdin", "dofile()")]);
    sandbox.write("packs/q/lib.lua", "return 'L'").write("packs/q/sub/deep.lua", "return 'D'");
    sandbox.write("packs/q/named.lua", "return name").write("packs/other/lib.lua", "error('escaped')");
    let expected = r#"{"input":"LLLDN/","expected":"cannot open gone.lua: no such file"}"#;
    sandbox.run("pack cases q/x --cases 1").exits(0).prints(expected);
    sandbox.run("pack cases q/other").exits(2).tells("packs/q/other.lua:1: ").tells("only `packs/q`");
    sandbox.run("pack cases q/up").exits(2).tells("outside");
    sandbox.run("pack cases q/stdin").exits(2).tells("by name");
}

#[test]
fn modules_that_load_each_other_are_named() {
    let sandbox = Sandbox::new();
    let guarded = "if not seen then seen = true require('back') end function generateTestCase() return 'a', 'b' end";
    sandbox.write_pack("p", &[("x", "require('a')"), ("self", "dofile('self.lua')"), ("guarded", guarded)]);
    sandbox.write("packs/p/a.lua", "require('b')").write("packs/p/b.lua", "\nrequire('a')");
    sandbox.run("-l p/x").exits(2).tells("packs/p/b.lua:2: modules load each other in a circle: a -> b -> a");
    sandbox.run("-l p/self").exits(2).tells("self.lua -> self.lua");
    sandbox.write("packs/p/back.lua", "require('guarded')").run("-l p/guarded").exits(0);
}
