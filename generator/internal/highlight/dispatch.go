package highlight

import (
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"
)

// dispatcher makes a chroma lexer try only the rules that can start with the next character.
//
// Chroma runs a state's regular expressions one by one for every token, which is half
// of a large build's time. It reads the rules from the lexer's state, so a mutator that
// runs after each token can put a shorter list there. The tokens stay the same.
type dispatcher struct {
	once sync.Once
	// all has every rule, and byFirst those that can start with an ASCII character.
	all     chroma.CompiledRules
	byFirst [utf8.RuneSelf]chroma.CompiledRules
}

// withDispatch returns a faster lexer for the same language, if there can be one.
func withDispatch(lexer chroma.Lexer) chroma.Lexer {
	original, ok := lexer.(*chroma.RegexLexer)
	if !ok || original.Config().Name == "Raku" { // Raku's lexer rewrites its own rules as it goes.
		return lexer
	}
	rules, err := original.Rules()
	if err != nil {
		return lexer
	}
	rules = rules.Clone()
	rules["root"] = slices.Insert(rules["root"], 0, chroma.Rule{Mutator: &dispatcher{}})
	return chroma.MustNewLexer(original.Config(), func() chroma.Rules { return rules }).SetRegistry(lexers.GlobalLexerRegistry)
}

// Mutate runs before the first token, when the state has chroma's own compiled rules.
func (d *dispatcher) Mutate(state *chroma.LexerState) error {
	d.once.Do(func() { d.index(state.Rules) })
	return d.narrow(state)
}

// emptyMatches is the key under which a lexer's state counts the matches that took no text.
type emptyMatches struct{}

// stopIfStuck ends a lexer that goes round in circles, as chroma's for JSONata does on some text.
func stopIfStuck(state *chroma.LexerState) {
	n, _ := state.Get(emptyMatches{}).(int)
	if state.Set(emptyMatches{}, n+1); n > 100*(state.Pos+10) {
		state.Pos = len(state.Text)
	}
}

func (d *dispatcher) narrow(state *chroma.LexerState) error {
	if len(state.Groups) > 0 && state.Groups[0] == "" {
		stopIfStuck(state)
	}
	if state.Rules = d.all; state.Pos < len(state.Text) && state.Text[state.Pos] < utf8.RuneSelf {
		state.Rules = d.byFirst[state.Text[state.Pos]]
	}
	return nil
}

func (d *dispatcher) index(compiled chroma.CompiledRules) {
	// When no rule matches, chroma skips a character and calls no mutator. So each short list ends by restoring the full one.
	widen := &chroma.CompiledRule{Regexp: regexp2.MustCompile(`\G`), Rule: chroma.Rule{Mutator: chroma.MutatorFunc(func(state *chroma.LexerState) error {
		state.Rules = d.all
		return nil
	})}}
	d.all = chroma.CompiledRules{}
	starts := map[*regexp2.Regexp]*[utf8.RuneSelf]bool{} // Included states share their expressions.
	for name, rules := range compiled {
		d.all[name] = nil
		for _, rule := range rules {
			if _, isOurs := rule.Mutator.(*dispatcher); isOurs {
				continue
			}
			if starts[rule.Regexp] == nil {
				starts[rule.Regexp] = firstCharacters(rule.Regexp)
			}
			narrowing := *rule
			if narrowing.Mutator = chroma.MutatorFunc(d.narrow); rule.Mutator != nil {
				narrowing.Mutator = chroma.Mutators(rule.Mutator, narrowing.Mutator)
			}
			d.all[name] = append(d.all[name], &narrowing)
		}
	}
	for first := range d.byFirst {
		d.byFirst[first] = chroma.CompiledRules{}
		for name, rules := range d.all {
			possible := slices.DeleteFunc(slices.Clone(rules), func(rule *chroma.CompiledRule) bool { return !starts[rule.Regexp][first] })
			d.byFirst[first][name] = append(possible, widen)
		}
	}
}

// firstCharacters marks the ASCII characters with which a match may start: all of them, if regexp2 cannot tell.
func firstCharacters(pattern *regexp2.Regexp) *[utf8.RuneSelf]bool {
	var prefix *syntax.Prefix
	if tree, err := syntax.Parse(pattern.String(), syntax.ParseOptions{}); err == nil {
		if code, err := syntax.Write(tree); err == nil {
			prefix = code.FcPrefix
		}
	}
	var may [utf8.RuneSelf]bool
	for c := range rune(utf8.RuneSelf) {
		may[c] = prefix == nil || prefix.PrefixSet.CharIn(c) || prefix.CaseInsensitive && prefix.PrefixSet.CharIn(unicode.ToLower(c))
	}
	return &may
}
