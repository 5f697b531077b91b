package cli

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"namesake/app"
	"namesake/app/files/export"
	"namesake/matching/words"
)

// exporter is what the command asks of a store.
type exporter interface {
	Export(ctx context.Context, request export.Request, out io.Writer) (export.Result, error)
}

const standardOutput = "-"

func exportCommand(s *shell) *cobra.Command {
	var request export.Request
	var out string
	command := &cobra.Command{
		Use:   "export records|inquiries|decisions|cases|graph --out PATH",
		Short: "Write what the store holds as CSV, JSON Lines, Parquet or GraphML",
		Long: `Export writes records, inquiries, decisions or cases as CSV, JSON Lines or Parquet, or people and the values
that they share as GraphML. The format follows the path's ending. Parquet goes to a folder, a part for each month,
unless the path ends in .parquet.

An export appears whole or not at all, and is audited. Tax IDs show their last four digits unless --reveal is given.
Only revealed records can be loaded again, and only JSON Lines keeps every value as it was written.`,
		Example: `  namesake export inquiries --out inquiries/
  namesake export decisions --out decisions.csv
  namesake export cases --out cases.csv
  namesake export records --out records.jsonl --reveal
  namesake export graph --out people.graphml`,
		Args: cobra.ExactArgs(1),
		ValidArgs: []string{
			string(export.Records), string(export.Inquiries), string(export.Decisions), string(export.Cases),
			string(export.Graph),
		},
		RunE: func(command *cobra.Command, args []string) error {
			request.What = export.What(args[0])
			if err := completeExport(&request, out, command.Flags().Changed("by-month")); err != nil {
				return usageError{err}
			}
			return s.withDesk(command.Context(), func(ctx context.Context, desk *app.Desk) error {
				return s.export(ctx, desk, request, out)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&out, "out", "", "the `PATH` of the file or folder to write, or - for standard output")
	flags.StringVar((*string)(&request.Format), "format", "", "the `FORMAT`: csv, jsonl, parquet or graphml")
	flags.BoolVar(&request.ByMonth, "by-month", false, "write a folder with a part for each month")
	flags.BoolVar(&request.Reveal, "reveal", false, "write whole tax IDs")
	suggest(command, "format", export.CSV, export.JSONLines, export.Parquet, export.GraphML)
	return command
}

var formatOfEnding = map[string]export.Format{
	".csv": export.CSV, ".jsonl": export.JSONLines, ".ndjson": export.JSONLines, ".json": export.JSONLines,
	".parquet": export.Parquet, ".graphml": export.GraphML,
}

// completeExport takes from the path what the flags leave unsaid.
func completeExport(request *export.Request, out string, layoutGiven bool) error {
	ending := strings.ToLower(filepath.Ext(out))
	implied, usual := formatOfEnding[ending], export.Parquet
	switch {
	case out == "":
		return wrongUsage("name the file or folder to write with --out")
	case request.What == export.Graph:
		usual = export.GraphML
	case ending != "" && implied == "" && request.Format == "":
		return wrongUsage("the ending %s is not that of a format: name one with --format", ending)
	case out == standardOutput:
		usual = export.JSONLines
	}
	request.Format = cmp.Or(request.Format, implied, usual)
	if !layoutGiven && request.What != export.Graph && out != standardOutput {
		request.ByMonth = implied == "" && request.Format == export.Parquet || strings.HasSuffix(filepath.ToSlash(out), "/")
	}
	return request.Check()
}

func (s *shell) export(ctx context.Context, desk exporter, request export.Request, out string) error {
	var result export.Result
	write := func(to io.Writer) (err error) {
		result, err = desk.Export(ctx, request, to)
		return err
	}
	if out == standardOutput {
		if terminalWidth(s.stdout) > 0 {
			return wrongUsage("an export is not for a terminal: pipe it, or name a file with --out")
		}
		return write(s.stdout)
	}
	if err := export.Save(out, request, write); err != nil {
		return err
	}
	if s.json {
		return s.printJSON(map[string]any{
			"export": request.What, "out": out, "format": request.Format, "rows": result.Rows, "masked": !request.Reveal,
		})
	}
	row := map[export.What]string{
		export.Inquiries: "inquiry", export.Records: "record", export.Decisions: "decision", export.Graph: "person",
		export.Cases: "case",
	}
	taxIDs := "masked"
	if request.Reveal {
		taxIDs = "whole"
	}
	s.printf("Wrote %s to %s, with tax IDs %s.", words.Count(result.Rows, row[request.What]), out, taxIDs)
	return nil
}
