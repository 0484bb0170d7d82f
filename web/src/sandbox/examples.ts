// Programs to start from, with at least one in each dialect.

import type { Sketch } from "./link";

function example(name: string, dialect: string, input: string, ...lines: string[]): [string, Sketch] {
  return [name, { dialect, input, source: lines.join("\n"), steps: null }];
}

export const EXAMPLES = new Map([
  example("Sort letters", "stringer", "cbacbacbacba", "Swap any two that are out of order.", "ba=ab", "ca=ac", "cb=bc"),
  example("Binary to tally marks", "stringer", "10110", "A mark doubles as it passes a digit.", "|0=0||", "1=0|", "0="),
  example(
    "Is it a palindrome?",
    "ab",
    "abbabba",
    "# Carry the first letter to the end.",
    "aA=",
    "bB=",
    "aB=(return)no",
    "bA=(return)no",
    "(start)a=(end)A",
    "(start)b=(end)B",
    "=(return)yes",
  ),
  example(
    "Count in binary",
    "markov",
    "0" + "+".repeat(20),
    "# Each + adds one, and ^ is the carry.",
    "0^ -> 1",
    "1^ -> ^0",
    "^ -> 1",
    "+ -> ^",
  ),
  example(
    "Greatest common divisor",
    "mao",
    "1".repeat(12) + "," + "1".repeat(18),
    "Euclid's way, in tally marks.",
    "1a:a1",
    "1,1:a,",
    "1,:,b",
    "b:1",
    "a:c",
    "c:1",
    ",::",
  ),
  example(
    "Double each letter",
    "textbook",
    "abba",
    "The star walks right, and halts at the end.",
    "1. *a → aa*",
    "2. *b → bb*",
    "3. * → ·ε",
    "4. ε → *",
  ),
  example(
    "A loop that never ends",
    "stringer",
    "<o....>",
    "The ball bounces for ever.",
    "o.=.o",
    "o>=O>",
    ".O=O.",
    "<O=<o",
  ),
]);
