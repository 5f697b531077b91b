package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"namesake/assets"
	"namesake/matching/compare"
)

// The built-in rule sets.
const (
	Default = "evidence"
	Classic = "classic"
)

// MaxBytes is the size of the largest rule file, about a hundred times the default's.
const MaxBytes = 1 << 20

// Error is a fault in a rule file.
type Error struct {
	Line  int
	Cause string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// IsBuiltin reports whether a rule set of that name comes with Namesake.
func IsBuiltin(name string) bool { return name == Default || name == Classic }

// Builtin returns a fresh copy of a built-in rule set.
func Builtin(name string) (*Set, error) {
	switch name {
	case Default:
		return parse(assets.EvidenceRules, &Set{}, nil)
	case Classic:
		return Parse(assets.ClassicRules)
	}
	return nil, fmt.Errorf("no built-in rule set has that name; there are %s and %s", Default, Classic)
}

// Resolve takes the name of a built-in rule set or the text of another. Empty means the default.
func Resolve(nameOrText string) (*Set, error) {
	switch {
	case nameOrText == "":
		return Builtin(Default)
	case IsBuiltin(nameOrText):
		return Builtin(nameOrText)
	}
	return Parse(nameOrText)
}

// Parse reads a rule file. Settings that it leaves out, other than how it scores, are the default set's.
func Parse(text string) (*Set, error) {
	standard, err := Builtin(Default)
	if err != nil {
		return nil, err
	}
	base := *standard
	base.Name, base.Method, base.Verdicts = "", "", Verdicts{}
	base.Strangers, base.Fields, base.Rivals, base.Search.Boosts = Strangers{}, nil, nil, nil
	set, err := parse(strings.TrimPrefix(text, "\ufeff"), &base, standard)
	if err != nil {
		return nil, err
	}
	maps.Copy(standard.Search.Boosts, set.Search.Boosts)
	set.Search.Boosts = standard.Search.Boosts
	return set, nil
}

func parse(text string, into, standard *Set) (*Set, error) {
	if len(text) > MaxBytes {
		return nil, &Error{1, "a rule file may be at most 1 MB"}
	}
	var syntax *toml.DecodeError
	var unknown *toml.StrictMissingError
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(into)
	switch {
	case errors.As(err, &unknown):
		line, _ := unknown.Errors[0].Position()
		return nil, &Error{line, fmt.Sprintf("there is no setting %q", strings.Join(unknown.Errors[0].Key(), "."))}
	case errors.As(err, &syntax):
		line, _ := syntax.Position()
		return nil, &Error{line, strings.TrimPrefix(syntax.Error(), "toml: ")}
	case err != nil:
		return nil, &Error{1, strings.TrimPrefix(err.Error(), "toml: ")}
	}
	if standard != nil && into.Method == Evidence {
		into.takeOptional(standard)
	}
	if faults := into.faults(); len(faults) > 0 {
		return nil, &Error{lineOf(text, faults[0].path), faults[0].String()}
	}
	return into, nil
}

// takeOptional gives an evidence rule set the default numbers for the finer distinctions, where it leaves them out.
func (s *Set) takeOptional(standard *Set) {
	s.Strangers.ManRenamed = cmp.Or(s.Strangers.ManRenamed, standard.Strangers.ManRenamed)
	for _, optional := range []struct {
		field compare.Field
		level compare.Level
	}{
		{compare.FirstName, compare.ByMiddleName},
		{compare.FirstName, compare.PetName},
		{compare.MiddleName, compare.OtherInitial},
		{compare.LastName, compare.InEmail},
	} {
		field, level := optional.field.String(), optional.level.String()
		if _, given := s.Fields[field][level]; !given && s.Fields[field] != nil {
			s.Fields[field][level] = standard.Fields[field][level]
		}
	}
}

// lineOf finds the line of a setting, or of the nearest table around it that the file has.
func lineOf(text string, path []string) int {
	line, closest := 1, 0
	var table []string
	for i, content := range strings.Split(text, "\n") {
		content, _, _ = strings.Cut(strings.TrimSpace(content), "#")
		var here []string
		if header, found := strings.CutPrefix(content, "["); found {
			table = strings.Split(strings.Trim(header, "] \t"), ".")
			here = table
		} else if key, _, found := strings.Cut(content, "="); found {
			here = slices.Concat(table, strings.Split(strings.TrimSpace(key), "."))
		}
		if n := min(len(here), len(path)); n > closest && slices.Equal(here[:n], path[:n]) {
			line, closest = i+1, n
		}
	}
	return line
}
