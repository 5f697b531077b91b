package rules

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/pelletier/go-toml/v2"
)

// Change is a setting in which two rule sets differ. From or To is empty where a set lacks it.
type Change struct {
	// Setting is its tables and its key, as in verdicts.match.
	Setting string `json:"setting"`
	From    string `json:"from,omitempty"`
	To      string `json:"to,omitempty"`
}

// String says what the setting was, and what it is.
func (c Change) String() string {
	return c.Setting + ": from " + cmp.Or(c.From, "none") + " to " + cmp.Or(c.To, "none")
}

// Changes compares two texts that [Set.TOML] wrote. The method and the verdicts' lines, which matter most, come first.
func Changes(from, to string) ([]Change, error) {
	before, err := settingsOf(from)
	if err != nil {
		return nil, err
	}
	after, err := settingsOf(to)
	if err != nil {
		return nil, err
	}
	all := maps.Clone(before)
	maps.Copy(all, after)
	changes := []Change{}
	for _, setting := range append([]string{"method", "verdicts.match", "verdicts.review"}, sorted(all)...) {
		if _, pending := all[setting]; pending && before[setting] != after[setting] {
			changes = append(changes, Change{setting, before[setting], after[setting]})
		}
		delete(all, setting)
	}
	return changes, nil
}

func settingsOf(text string) (map[string]string, error) {
	var tables map[string]any
	err := toml.Unmarshal([]byte(text), &tables)
	settings := map[string]string{}
	flatten(settings, "", tables)
	return settings, err
}

func flatten(into map[string]string, prefix string, table map[string]any) {
	for key, value := range table {
		if inner, isTable := value.(map[string]any); isTable {
			flatten(into, prefix+key+".", inner)
		} else {
			into[prefix+key] = fmt.Sprint(value)
		}
	}
}
