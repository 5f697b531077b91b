package export

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"namesake/app/casework/decision"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/people/links"
	"namesake/matching/mask"
	"namesake/matching/record"
	"namesake/store"
)

// Write streams an export of the finder's store, for a request that has been checked.
func Write(ctx context.Context, finder *links.Finder, r Request, to io.Writer) (result Result, err error) {
	s := finder.Store
	out := bufio.NewWriterSize(to, 1<<16)
	masked := !r.Reveal
	switch r.What {
	case Records:
		result.Rows, err = writeLines(r, out, s.All(ctx), func(one *record.Record) (line[recordRow], error) {
			if masked {
				one = mask.ForExport(one)
			}
			return recordLine{masked, one}, nil
		})
	case Inquiries:
		entries := s.Entries(ctx, store.Inquiries, store.Cursor{})
		result.Rows, err = writeLines(r, out, entries, func(entry store.LogEntry) (line[inquiryRow], error) {
			in, err := inquiry.Of(&entry)
			if masked {
				in = mask.ForExport(in)
			}
			return inquiryLine{in, masked}, err
		})
	case Decisions:
		result.Rows, err = writeLines(r, out, decision.All(ctx, s), func(d decision.Decision) (line[decisionRow], error) {
			if masked {
				d = mask.ForExport(d)
			}
			return decisionLine{d, masked}, nil
		})
	case Graph:
		result.Rows, err = writeGraph(ctx, finder, r.Reveal, out)
	}
	if err != nil {
		return Result{}, err
	}
	return result, out.Flush()
}

// WriteAudited is Write, once the request has been found sound and is in the audit trail.
func WriteAudited(ctx context.Context, finder *links.Finder, r Request, to io.Writer) (Result, error) {
	if err := r.Check(); err != nil {
		return Result{}, err
	}
	detail := fmt.Sprintf("All %s as %s", r.What, r.Format)
	if r.What == Graph {
		detail = "All people and their links"
	}
	if r.Reveal {
		if err := audit.Record(ctx, finder.Store, audit.Reveal, "Every tax ID in an export of "+string(r.What)); err != nil {
			return Result{}, err
		}
		detail += ", with whole tax IDs"
	}
	if err := audit.Record(ctx, finder.Store, audit.Export, detail); err != nil {
		return Result{}, err
	}
	return Write(ctx, finder, r, to)
}
