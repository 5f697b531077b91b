// Package export writes what a store holds in the formats of the tools that analysts use.
package export

import (
	"errors"
	"fmt"
	"slices"
)

// ErrRequest says that an export is wrongly asked for.
var ErrRequest = errors.New("that cannot be exported")

// What is the thing to export.
type What string

// The exports. Graph is people and the values that they share.
const (
	Records   What = "records"
	Inquiries What = "inquiries"
	Decisions What = "decisions"
	Cases     What = "cases"
	Graph     What = "graph"
)

// Format is a file format, and its files' extension.
type Format string

// The formats.
const (
	CSV       Format = "csv"
	JSONLines Format = "jsonl"
	Parquet   Format = "parquet"
	GraphML   Format = "graphml"
)

// Request asks for an export.
type Request struct {
	What   What   `json:"what"`
	Format Format `json:"format"`
	// ByMonth makes the export a tar archive of files such as month=2026-03/inquiries-0001.parquet, which Save unpacks.
	ByMonth bool `json:"by_month,omitempty"`
	// Reveal writes whole tax IDs.
	Reveal bool `json:"reveal,omitempty"`
}

// Result says what was exported.
type Result struct {
	// Rows counts records, inquiries, decisions, cases or people.
	Rows int `json:"rows"`
}

// Check returns an ErrRequest for an export that cannot be made.
func (r Request) Check() error {
	problem := ""
	switch {
	case !slices.Contains([]What{Records, Inquiries, Decisions, Cases, Graph}, r.What):
		problem = "name records, inquiries, decisions, cases or graph"
	case r.What == Graph && (r.Format != GraphML || r.ByMonth):
		problem = "the graph is one file, in the format graphml"
	case r.What != Graph && !slices.Contains([]Format{CSV, JSONLines, Parquet}, r.Format):
		problem = "the formats of " + string(r.What) + " are csv, jsonl and parquet"
	default:
		return nil
	}
	return fmt.Errorf("%w: %s", ErrRequest, problem)
}
