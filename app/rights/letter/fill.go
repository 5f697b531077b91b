package letter

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"
	"time"

	"namesake/matching/words"
	"namesake/store"
)

// Fill writes a declared letter, in the store's own words if it has any. It returns ErrNoAgency until the agency is
// set. The caller audits it.
func Fill(ctx context.Context, s *store.Store, name string, language Language, data any) (Letter, error) {
	wording, err := WordingOf(ctx, s, name, language)
	if err != nil {
		return Letter{}, err
	}
	agency, err := AgencyOf(ctx, s)
	if err != nil {
		return Letter{}, err
	}
	if !agency.IsSet() {
		return Letter{}, ErrNoAgency
	}
	filled, err := wording.fill(agency, data)
	if err != nil {
		return Letter{}, fmt.Errorf(`%w, and the store's operator can mend it with "namesake letters": %w`, ErrUnfit,
			plainly(err))
	}
	return filled, nil
}

// These bound a template that would never end. The longest real letter is a small part of either.
const mostSteps, mostWritten = 200_000, 8 << 20

var errEndless = errors.New("the letter would be too long")

// filling is one run of a template. What an action prints is kept aside, and only its number is written among the
// markup, so no value can be read as markup.
type filling struct {
	markup         strings.Builder
	values         []string
	steps, written int
}

var valueNumber = regexp.MustCompile("\x00[0-9]+\x00")

func (w *Wording) fill(agency Agency, data any) (Letter, error) {
	f, today := new(filling), time.Now()
	parsed, err := template.New(w.fileName()).Option("missingkey=error").Funcs(f.functions(w.Language)).
		Funcs(template.FuncMap{"agency": func() Agency { return agency }, "today": func() time.Time { return today }}).
		Parse(w.Text)
	if err != nil {
		return Letter{}, err
	}
	for _, part := range parsed.Templates() {
		guard(part.Root)
	}
	if err := parsed.Execute(f, data); err != nil {
		return Letter{}, err
	}
	reader := markupReader{letter: Letter{Language: w.Language, Date: w.Language.Day(today)}, text: f.withValues}
	for line := range strings.Lines(f.markup.String()) {
		reader.read(line)
	}
	if len(reader.letter.From) == 0 {
		reader.letter.From = agency.lines()
	}
	return reader.letter, nil
}

func (f *filling) functions(language Language) template.FuncMap {
	bounded := func(write func(...any) string) any {
		return func(args ...any) (string, error) { return f.count(write(args...)) }
	}
	return template.FuncMap{
		"date": language.date, "money": language.Money,
		"join": func(texts []string, separator string) (string, error) {
			return f.count(words.JoinWith(separator, texts...))
		},
		"printf": func(format string, args ...any) (string, error) { return f.count(fmt.Sprintf(format, args...)) },
		"print":  bounded(fmt.Sprint), "println": bounded(fmt.Sprintln),
		"html": bounded(fmt.Sprint), "js": bounded(fmt.Sprint), "urlquery": bounded(fmt.Sprint),
		"_step": f.step,
		"_keep": func(value any) (string, error) {
			if day, isTime := value.(time.Time); isTime {
				value = language.Day(day)
			}
			return f.keep(fmt.Sprint(value))
		},
	}
}

// guard rewrites a template so that it counts its steps, and passes all that it prints to keep.
func guard(list *parse.ListNode) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var branch *parse.BranchNode
		switch n := node.(type) {
		case *parse.ActionNode:
			if len(n.Pipe.Decl) == 0 {
				n.Pipe.Cmds = append(n.Pipe.Cmds, callOf("_keep"))
			}
		case *parse.IfNode:
			branch = &n.BranchNode
		case *parse.RangeNode:
			branch = &n.BranchNode
		case *parse.WithNode:
			branch = &n.BranchNode
		}
		if branch != nil {
			guard(branch.List)
			guard(branch.ElseList)
		}
	}
	step := &parse.ActionNode{Pipe: &parse.PipeNode{Cmds: []*parse.CommandNode{callOf("_step")}}}
	list.Nodes = append([]parse.Node{step}, list.Nodes...)
}

func callOf(function string) *parse.CommandNode {
	return &parse.CommandNode{NodeType: parse.NodeCommand, Args: []parse.Node{parse.NewIdentifier(function)}}
}

func (f *filling) step() (string, error) {
	f.steps++
	return f.count("")
}

// count adds a text to all that has been made.
func (f *filling) count(text string) (string, error) {
	f.written += len(text)
	if f.steps > mostSteps || f.written > mostWritten {
		return "", errEndless
	}
	return text, nil
}

// Write implements io.Writer.
func (f *filling) Write(markup []byte) (int, error) {
	text, err := f.count(string(markup))
	f.markup.WriteString(text)
	return len(text), err
}

func (f *filling) keep(value string) (string, error) {
	if _, err := f.count(value); err != nil || value == "" {
		return "", err
	}
	f.values = append(f.values, value)
	return "\x00" + strconv.Itoa(len(f.values)-1) + "\x00", nil
}

func (f *filling) withValues(markup string) string {
	return oneLine(valueNumber.ReplaceAllStringFunc(markup, func(number string) string {
		place, _ := strconv.Atoi(strings.Trim(number, "\x00")) // keep wrote it, since no template holds the mark
		return f.values[place]
	}))
}
