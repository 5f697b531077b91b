package letter

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/assets"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

var (
	// ErrUnknown says that no letter has a name.
	ErrUnknown = errors.New("there is no such letter")
	// ErrRefused says that a template was not stored. What wraps it says why.
	ErrRefused = errors.New("the letter's wording was not changed")
	// ErrUnfit says that a template failed on a real letter.
	ErrUnfit = errors.New("the letter's template does not work")
)

const wordingSpace = "letters/wording/"

// Wording is the template of one letter in one language.
type Wording struct {
	Name     string   `json:"name"`
	Language Language `json:"language"`
	About    string   `json:"about"`
	// ChangedBy and Changed are empty for a built-in template.
	ChangedBy string    `json:"changed_by,omitempty"`
	Changed   time.Time `json:"changed,omitzero"`
	Text      string    `json:"text,omitempty"`
}

func (w *Wording) fileName() string { return w.Name + "." + string(w.Language) + ".txt" }

func (w *Wording) valueName() string { return wordingSpace + w.fileName() }

func names() []string { return slices.Sorted(maps.Keys(kinds)) }

func builtIn(name string, language Language) (Wording, error) {
	kind, isKnown := kinds[name]
	if !isKnown {
		return Wording{}, fmt.Errorf("%w as %.40q; there are %s", ErrUnknown, name, words.List(names()))
	}
	language, err := ParseLanguage(string(language))
	if err != nil {
		return Wording{}, err
	}
	w := Wording{Name: name, Language: language, About: kind.About}
	text, err := assets.Letters.ReadFile("letters/" + w.fileName())
	w.Text = string(text)
	return w, err
}

// WordingOf returns the template that a store uses for a letter.
func WordingOf(ctx context.Context, s *store.Store, name string, language Language) (Wording, error) {
	w, err := builtIn(name, language)
	if err != nil {
		return w, err
	}
	own, version, err := store.Read[stored.Wording](ctx, s, w.valueName())
	if version != store.Absent {
		w.Text, w.ChangedBy, w.Changed = own.Text, own.By, own.At.Read()
	}
	return w, err
}

// List returns every letter in every language, without the texts.
func List(ctx context.Context, s *store.Store) (all []Wording, _ error) {
	for _, name := range names() {
		for _, language := range Languages {
			w, err := WordingOf(ctx, s, name, language)
			if err != nil {
				return nil, err
			}
			w.Text = ""
			all = append(all, w)
		}
	}
	return all, nil
}

// Use makes a template the store's own if it passes [Wording.Try], and audits that.
func Use(ctx context.Context, s *store.Store, name string, language Language, text string) error {
	w, err := builtIn(name, language)
	if err != nil {
		return err
	}
	// Notepad may start a file with a byte order mark, and ends lines in its own way.
	w.Text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	if len(text) > MaxBytes {
		w.Text = text // which may be only the start of a file, and must not come to fit
	}
	if _, err := w.Try(); err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	own := stored.Wording{Text: w.Text, By: who.User, At: stored.TimeOf(time.Now())}
	return w.replace(ctx, s, "new", stored.Encode(own))
}

// Reset goes back to the built-in template, and audits that.
func Reset(ctx context.Context, s *store.Store, name string, language Language) error {
	w, err := builtIn(name, language)
	if err != nil {
		return err
	}
	return w.replace(ctx, s, "the built-in", nil)
}

func (w *Wording) replace(ctx context.Context, s *store.Store, which string, body []byte) error {
	detail := fmt.Sprintf("Put %s wording to use for the letter %s, in %s", which, w.Name, w.Language.Name())
	swap := store.Swap{Name: w.valueName(), Old: store.AnyVersion, Body: body}
	_, err := audit.Swap(ctx, s, audit.Event{Action: audit.Letter, Detail: detail}, swap)
	return err
}
