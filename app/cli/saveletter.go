package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"namesake/app/rights/letter"
)

// letterFlags are those of a command that writes a letter.
type letterFlags struct {
	out string
	letter.Mailing
}

// addLetterFlags gives a command --out and --language.
func addLetterFlags(command *cobra.Command) *letterFlags {
	f := new(letterFlags)
	command.Flags().StringVar(&f.out, "out", "",
		"the PDF `FILE` to write, or - to print the text (default: a new file, named for the time)")
	addLanguageFlag(command, &f.Language)
	return f
}

// addMailingFlags is addLetterFlags for one of the agency's own letters, which also takes --address.
func addMailingFlags(command *cobra.Command) *letterFlags {
	f := addLetterFlags(command)
	command.Flags().StringVar(&f.Address, "address", "", "the mailing `ADDRESS` that the consumer gave you")
	return f
}

func addLanguageFlag(command *cobra.Command, language *letter.Language) {
	*language = letter.English
	command.Flags().Func("language", "the letter's `LANGUAGE`: en for English (the default) or es for Spanish",
		func(text string) (err error) {
			*language, err = letter.ParseLanguage(text)
			return err
		})
}

// saveLetters writes a PDF, whose name starts with kind unless --out gives one. With --json it prints each letter,
// and writes a file only if --out names one.
func (s *shell) saveLetters(f *letterFlags, kind string, letters ...letter.Letter) error {
	if slices.ContainsFunc(letters, func(l letter.Letter) bool { return len(l.To) < 2 }) {
		s.warnf("The letter has no mailing address. Send it only to one that the consumer gave you.")
	}
	if f.out != "-" && (f.out != "" || !s.json) {
		path := cmp.Or(f.out, letter.FileName(kind))
		if err := letter.Save(path, letters); err != nil {
			return err
		}
		s.warnf("Wrote %s.", path)
	}
	if f.out != "-" && !s.json {
		return nil
	}
	return printEach(s, letters, func(l *letter.Letter) string { return letter.Text(*l) })
}
