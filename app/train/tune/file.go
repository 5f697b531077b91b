package tune

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"namesake/matching/marks"
	"namesake/matching/rules"
)

// Comparison sets a rule set beside the default.
type Comparison struct {
	// Changes are the sliders that differ from the built-in set of the same method, in words.
	Changes        []string
	Tuned, Default marks.Tally
}

// Compare marks a rule set and the default.
func (p *Population) Compare(ctx context.Context, set *rules.Set) (c Comparison, _ error) {
	standard, err := rules.Builtin(rules.Default)
	if err != nil {
		return c, err
	}
	c.Default, err = p.Mark(ctx, standard)
	if err != nil {
		return c, err
	}
	if set.Method != standard.Method {
		standard, err = rules.Builtin(rules.Classic)
		if err != nil {
			return c, err
		}
	}
	c.Changes = changes(standard, set)
	c.Tuned, err = p.Mark(ctx, set)
	return c, err
}

func changes(from, to *rules.Set) (said []string) {
	note := func(what string, was, is any) {
		if was != is {
			said = append(said, fmt.Sprintf("%s from %v to %v", what, was, is))
		}
	}
	note("the match line", from.Verdicts.Match, to.Verdicts.Match)
	note("the review line", from.Verdicts.Review, to.Verdicts.Review)
	note("the net", from.Search.Net, to.Search.Net)
	note("the cap", from.Search.Cap, to.Search.Cap)
	if !maps.Equal(from.Weights, to.Weights) {
		said = append(said, "the weights")
	}
	rest := to.Clone()
	rest.Name, rest.Verdicts, rest.Weights = from.Name, from.Verdicts, from.Weights
	rest.Search.Net, rest.Search.Cap = from.Search.Net, from.Search.Cap
	if rest.Fingerprint() != from.Fingerprint() {
		said = append(said, "settings that have no slider")
	}
	return said
}

// Save writes a rule set under its file's name, headed by its errors and the default's, and returns it so named.
// Unless replace is set, a file that exists is left alone, and the error is fs.ErrExist.
func (p *Population) Save(ctx context.Context, set *rules.Set, path string, replace bool) (*rules.Set, error) {
	set = set.Clone()
	set.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if rules.IsBuiltin(set.Name) {
		return nil, fmt.Errorf("%s is the name of a built-in rule set; call the file something else", set.Name)
	}
	if err := set.Validate(); err != nil {
		return nil, err
	}
	c, err := p.Compare(ctx, set)
	if err != nil {
		return nil, err
	}
	text := fmt.Sprintf("# Over %d invented applicants and %d records:\n#   these rules  %s\n#   the default  %s\n\n%s",
		p.Applicants, p.Records, inWords(c.Tuned), inWords(c.Default), set.TOML())
	mode := os.O_EXCL
	if replace {
		mode = os.O_TRUNC
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o644)
	if err != nil {
		return nil, err
	}
	_, err = file.WriteString(text)
	return set, errors.Join(err, file.Close())
}

func inWords(n marks.Tally) string {
	return fmt.Sprintf("%d wrong, %d missed, %d for review", n.Wrong, n.Missed, n.Reviews)
}

// Open reads a rule file. One that is broken is refused with its line and cause.
func Open(path string) (*rules.Set, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(file, rules.MaxBytes+1))
	err = errors.Join(err, file.Close())
	if err != nil {
		return nil, err
	}
	return rules.Parse(string(text))
}
