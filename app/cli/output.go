package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// The widest that words.ShortDay and words.Moment get, for lists in columns.
const (
	dayWidth    = len("Dec 31, 2027")
	momentWidth = len("Dec 31, 2027, 12:00 PM")
)

// printf writes a line of the result.
func (s *shell) printf(format string, args ...any) {
	fmt.Fprintln(s.stdout, printable(fmt.Sprintf(format, args...)))
}

// warnf writes a line to standard error.
func (s *shell) warnf(format string, args ...any) {
	fmt.Fprintln(s.stderr, printable(fmt.Sprintf(format, args...)))
}

// printJSON writes a value as one line.
func (s *shell) printJSON(value any) error { return newJSONLines(s.stdout).Encode(value) }

// printResult prints a line of text, or with --json the value that it describes.
func (s *shell) printResult(value any, line string) error {
	if s.json {
		return s.printJSON(value)
	}
	s.printf("%s", strings.TrimRight(line, " "))
	return nil
}

// printEach prints a line for each of some things, or with --json the things themselves.
func printEach[T any](s *shell, things []T, line func(*T) string) error {
	for i := range things {
		if !s.json {
			s.printf("%s", strings.TrimRight(line(&things[i]), " "))
			continue
		}
		if err := s.printJSON(&things[i]); err != nil {
			return err
		}
	}
	return nil
}

func newJSONLines(out io.Writer) *json.Encoder {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder
}

// printable replaces the characters that would command a terminal or reverse its text.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// oneLine makes a user's text safe to print within a line.
func oneLine(text string) string { return printable(strings.Join(strings.Fields(text), " ")) }

// terminalWidth returns 0 for a stream that is not a terminal.
func terminalWidth(stream io.Writer) int {
	const usual = 80
	file, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return usual
}
