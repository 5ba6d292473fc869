"""One small file for each language, and the same file as a formatter might leave it."""
# ruff: noqa: E501

from typing import NamedTuple


class Sample(NamedTuple):
    code: str
    reformatted: str
    symbol: str
    names: str


SAMPLES = {
    "a.py": Sample(
        """\
MAX = 0xff
class Oven():
    @checked(1)
    def heat(self, to, *, fast=False):
        '''Doc.'''
        for a, b in [(1,), 2]:
            print('it\\'s ' 'hot', f"{to!r:>{a}}")
        return to * 2 + 1.50, None
""",
        '''\
MAX = 0xFF


class Oven:
    @checked(1)
    def heat(
        self,
        to,
        *,
        fast=False,  # A comment.
    ):
        """Other words."""
        for (a, b) in [(1,), 2,]:
            print("it's hot", f"{to!r:>{a}}")
        return ((to * 2) + 1.5, None)
''',
        "Oven.heat",
        "MAX Oven Oven.heat",
    ),
    "a.js": Sample(
        """\
export const MAX = 0xff
class Oven {
  static async heat(to, fast = false, ...rest) {
    const f = x => ({'a': x, b: [1,,2]})
    return new Date && <p id='a'>hot  {to} now</p>
  }
}
""",
        """\
export const MAX = 0xFF;
class Oven {
  /** Doc. */
  static async heat(to, fast = false, ...rest) {
    const f = (x) => ({ a: x, b: [1, , 2,], });
    return (
      new Date() && (
        <p id="a">
          hot {to}{" "}
          now
        </p>
      )
    );
  }
}
""",
        "Oven.heat",
        "MAX Oven Oven.heat Oven.heat.f",
    ),
    "a.ts": Sample(
        """\
type Mode = 'a' | 'b'
interface Api { get(key: string): void, size: number }
export class Oven {
  @checked() private heat(to?: number): Mode { return await to?.x as Mode || `a ${to}` }
}
""",
        """\
type Mode =
  | "a"
  | "b";
interface Api {
  get(key: string): void;
  size: number;
}
export class Oven {
  @checked()
  private heat(to?: number): Mode {
    return ((await to?.x) as Mode) || `a ${ to }`;
  }
}
""",
        "Oven.heat",
        "Mode Api Api.get Api.size Oven Oven.heat",
    ),
    "a.go": Sample(
        """\
package a
import ("os"; "fmt")
const ( Off = iota; On )
func (o *Oven) Heat(to, by int) string { if (to > 0XFF) { return fmt.Sprint("a b", to*2+by) }; return `c` }
""",
        """\
package a

import (
	"fmt"
	"os"
)

const (
	Off = iota
	On
)

// Heat heats.
func (o *Oven) Heat(to, by int) string {
	if to > 0xFF {
		return fmt.Sprint(
			"a b",
			(to*2)+by,
		)
	}
	return `c`
}
""",
        "Oven.Heat",
        "Off On Oven.Heat",
    ),
    "a.rs": Sample(
        """\
use a::{c, b};
const MAX: u8 = 0xff;
impl<T> Oven<T> {
    #[inline] pub fn heat(&self, to: u8) -> (u8,) { log!("a b", (to,)); match to { 1 => { (2,) } _ => return (MAX,) } }
}
""",
        """\
use a::{b, c};
const MAX: u8 = 0xFF;
impl<T> Oven<T> {
    /// Doc.
    #[inline]
    pub fn heat(&self, to: u8,) -> (u8,) {
        log!("a \\
              b", (to,),);
        match to {
            1 => (2,),
            _ => {
                return (MAX,);
            }
        }
    }
}
""",
        "Oven::heat",
        "MAX Oven Oven.heat",
    ),
    "A.java": Sample(
        """\
class Oven { static final int MAX = 0xff;
  @Override public String heat(int to) { int[] a = {1, 2}; return to > 1 ? "a b" + to : null; }
}
""",
        """\
class Oven {
  static final int MAX = 0xFF;

  /** Doc. */
  @Override
  public String heat(int to) {
    int[] a = {1, 2,};
    return (to > 1) ? "a " + "b" + to : null;
  }
}
""",
        "Oven.heat",
        "Oven Oven.MAX Oven.heat",
    ),
    "a.kt": Sample(
        """\
const val MAX = 0xff
class Oven {
  @Checked private fun heat(to: Int = 1): String { val a = f(to, 2); return "a $to ${a + 1}" }
}
""",
        """\
const val MAX = 0xFF

class Oven {
    /** Doc. */
    @Checked
    private fun heat(to: Int = 1,): String {
        val a = (f(to, 2,))
        return "a $to ${ a + 1 }"
    }
}
""",
        "Oven.heat",
        "MAX Oven Oven.heat",
    ),
    "a.c": Sample(
        """\
#define MAX (0xff+1)
struct oven { int on; };
static char *heat(int to) { int a[] = {1, 2}; if (to > MAX) return "a b"; return 0; }
""",
        """\
#  define MAX ( 0xff \\
    + 1) // The limit.
struct oven {
    int on;
};

/* Doc. */
static char *
heat(int to)
{
    int a[] = {1, 2,};
    if (to > MAX)
        return "a " "b";
    return (0);
}
""",
        "heat",
        "MAX oven oven.on heat",
    ),
    "a.cpp": Sample(
        """\
namespace k { const int MAX = 0xff;
template <class T> T &Oven::heat(T to, int by = 1) const { return f<T>(to * 2 + by, R"(a b)"); }
}
""",
        """\
namespace k {
const int MAX = 0xFF;

template <class T>
T& Oven::heat(T to, int by = 1) const {
  return f<T>((to * 2) + by,  // Doubled.
              R"(a b)");
}
}  // namespace k
""",
        "Oven::heat",
        "k k.MAX k.Oven.heat",
    ),
    "a.cs": Sample(
        """\
namespace K;
class Oven { const int Max = 0xff;
  [Checked] public string Heat(int to) { var a = new[] {1, 2}; return $"a {to:N2}" + "b c"; }
}
""",
        """\
namespace K;

class Oven
{
    const int Max = 0xFF;

    #region Heat
    [Checked]
    public string Heat(int to)
    {
        var a = new[] { 1, 2, };
        return $"a {to:N2}" + "b " + "c";
    }
    #endregion
}
""",
        "Oven.Heat",
        "K.Oven K.Oven.Max K.Oven.Heat",
    ),
    "a.rb": Sample(
        """\
class Oven
  MAX = 0xff
  def heat to, fast: false
    [1, 2].each { |a| log 'a b', a }
    <<~TEXT
      hot #{to}
    TEXT
  end
end
""",
        """\
class Oven
    MAX = 0xFF

    # Doc.
    def heat(to, fast: false)
        [1, 2,].each do |a|
            log("a b", (a))
        end
        <<~TEXT
          hot #{to}
        TEXT
    end
end
""",
        "Oven#heat",
        "Oven Oven.MAX Oven.heat",
    ),
    "a.php": Sample(
        """\
<?php
namespace K;
class Oven { const MAX = 0xff;
  #[Checked] public function heat($to = NULL) { return array('a b', "c $to", new Log); }
}
""",
        """\
<?php

namespace K;

class Oven
{
    const MAX = 0xFF;

    /** Doc. */
    #[Checked]
    public function heat($to = null,)
    {
        return (["a b", "c $to", new Log(),]);
    }
}
""",
        "Oven::heat",
        "K.Oven K.Oven.MAX K.Oven.heat",
    ),
    "a.swift": Sample(
        """\
let max = 0xff
class Oven {
  @objc public func heat(to: Int = 1) -> String { let a = [1, 2]; return "a \\(to) b" + f(a) }
}
""",
        """\
let max = 0xFF

class Oven {
    /// Doc.
    @objc
    public func heat(to: Int = 1) -> String {
        let a = [1, 2,]
        return ("a \\( to ) b" + f(a))
    }
}
""",
        "Oven.heat",
        "max Oven Oven.heat",
    ),
}
