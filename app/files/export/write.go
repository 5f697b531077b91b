package export

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"namesake/app/casework/decision"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/people"
	"namesake/app/people/links"
	"namesake/app/serve/access"
	"namesake/matching/mask"
	"namesake/matching/record"
	"namesake/store"
)

// Source is the store that is exported.
type Source struct {
	*links.Finder
	People *people.People
}

// Write streams an export, for a request that has been checked. A member bank gets only what is its own.
func Write(ctx context.Context, from Source, r Request, to io.Writer) (result Result, err error) {
	s := from.Store
	out := bufio.NewWriterSize(to, 1<<16)
	switch r.What {
	case Records:
		result.Rows, err = writeRecords(ctx, from, r, out)
	case Inquiries:
		result.Rows, err = writeInquiries(ctx, s, r, out)
	case Decisions:
		result.Rows, err = writeDecisions(ctx, s, r, out)
	case Cases:
		result.Rows, err = writeCases(ctx, s, r, out)
	case Graph:
		result.Rows, err = writeGraph(ctx, from, r.Reveal, out)
	}
	if err != nil {
		return Result{}, err
	}
	return result, out.Flush()
}

func writeDecisions(ctx context.Context, s *store.Store, r Request, out io.Writer) (rows int, _ error) {
	return writeLines(r, out, reachedDecisions(ctx, s), func(whole *decision.Decision) (line[decisionRow], error) {
		d, err := access.Shown(ctx, *whole)
		if !r.Reveal {
			d = mask.ForExport(d)
		}
		return decisionLine{d, !r.Reveal}, err
	})
}

func writeInquiries(ctx context.Context, s *store.Store, r Request, out io.Writer) (rows int, _ error) {
	followUps, err := inquiry.AllFollowUps(ctx, s)
	if err != nil {
		return 0, err
	}
	return writeLines(r, out, reachedInquiries(ctx, s), func(entry store.LogEntry) (line[inquiryRow], error) {
		in, err := inquiry.Of(&entry)
		if err != nil {
			return nil, err
		}
		in.FollowUp = followUps[in.ID]
		if !access.From(ctx).SeesAll() {
			in.HideObsolete()
		}
		in, err = access.Shown(ctx, in)
		if err != nil {
			return nil, err
		}
		if !r.Reveal {
			in = mask.ForExport(in)
		}
		return inquiryLine{in, !r.Reveal}, nil
	})
}

func writeRecords(ctx context.Context, from Source, r Request, out io.Writer) (rows int, _ error) {
	idOf, err := from.personIDs(ctx)
	if err != nil {
		return 0, err
	}
	return writeLines(r, out, reachedRecords(ctx, from.Store), func(one *record.Record) (line[recordRow], error) {
		person, err := idOf(ctx, one.Ref())
		if !r.Reveal {
			one = mask.ForExport(one)
		}
		return recordLine{!r.Reveal, one, person}, err
	})
}

// WriteAudited is Write, once the request has been found sound and is in the audit trail.
func WriteAudited(ctx context.Context, from Source, r Request, to io.Writer) (Result, error) {
	if err := r.Check(); err != nil {
		return Result{}, err
	}
	detail := fmt.Sprintf("All %s as %s", r.What, r.Format)
	if r.What == Graph {
		detail = "All people and their links"
	}
	if grant := access.From(ctx); !grant.SeesAll() {
		detail += ", of " + grant.Bank + " only"
	}
	if r.Reveal {
		if err := audit.Record(ctx, from.Store, audit.Reveal, "Every tax ID in an export of "+string(r.What)); err != nil {
			return Result{}, err
		}
		detail += ", with whole tax IDs"
	}
	if err := audit.Record(ctx, from.Store, audit.Export, detail); err != nil {
		return Result{}, err
	}
	return Write(ctx, from, r, to)
}
