package protect

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"namesake/app/logs/notice"
	"namesake/app/rights/barred"
	"namesake/app/rights/consumer"
	"namesake/app/rights/protection"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store"
)

var rescindedSince = map[protection.Reason]string{
	protection.InError:           "it was asked for or placed in error",
	protection.Misrepresentation: "it rested on a material misrepresentation",
	protection.Benefit:           "the consumer got goods, services or money from the transactions",
}

// barID is that of the bar on one of a block's items.
func barID(k *protection.Kept, item int) string { return k.ID + "-" + strconv.Itoa(item) }

// block saves the block before it bars the records, so that asking again finishes one that failed.
func (c *change) block(ctx context.Context) (*protection.Kept, error) {
	items := slices.Compact(slices.SortedFunc(slices.Values(c.Items), record.Ref.Compare))
	records, err := c.Store.Get(ctx, items)
	if err != nil {
		return nil, err
	}
	blocks := c.current()
	var k *protection.Kept
	isSame := func(b *protection.Kept) bool { return slices.Equal(b.Items, items) }
	if place := slices.IndexFunc(blocks, isSame); place >= 0 {
		k = blocks[place]
	} else if k, err = c.saveBlock(ctx, items, records); err != nil {
		return nil, err
	}
	for i, r := range records {
		if r == nil || !slices.Contains(c.person.claimable, r.Ref()) {
			continue
		}
		if err := c.Records.Bar(ctx, &barred.Bar{ID: barID(k, i), Why: barred.Blocked, Record: *r}); err != nil {
			return nil, fmt.Errorf("%s is not blocked yet, so ask for the same block again: %w", r.Ref(), err)
		}
	}
	return k, nil
}

func (c *change) saveBlock(
	ctx context.Context, items []record.Ref, records []*record.Record,
) (*protection.Kept, error) {
	k := c.fresh()
	k.Items, k.Papers = items, c.Papers
	told := "This record may result from identity theft. An identity theft report has been filed, and a block was " +
		"requested under 15 USC 1681c-2. It is in effect from " + words.Day(c.now) + " until it is rescinded. " +
		"Do not report this account again."
	var notices []store.LogEntry
	for i, r := range records {
		switch {
		case r == nil:
			return nil, fmt.Errorf("%w: %s", consumer.ErrNotOnFile, items[i])
		case !slices.Contains(c.person.claimable, items[i]):
			return nil, fmt.Errorf("%s does not have the identity of %s, so it is not theirs to block",
				items[i], c.person.name)
		}
		notices = append(notices, c.notice(k, notice.BlockPlaced, items[i], r, told))
	}
	c.person.describe(k)
	return k, k.Save(ctx, c.Store, said("Placed", k)+" on "+listOf(items), notices...)
}

func (c *change) notice(
	k *protection.Kept, kind notice.Kind, ref record.Ref, r *record.Record, reason string,
) store.LogEntry {
	n := notice.Notice{
		At: c.now, Kind: kind, Bank: ref.Source, Case: k.ID, Name: r.Title(), Records: []record.Ref{ref}, Reason: reason,
	}
	return n.Entry()
}

func listOf(refs []record.Ref) string {
	texts := make([]string, len(refs))
	for i, ref := range refs {
		texts[i] = ref.String()
	}
	return words.List(texts)
}

// rescind saves the block as ended only once its records are back, so that a failure can be tried again.
func (c *change) rescind(ctx context.Context) (*protection.Kept, error) {
	since, isLawful := rescindedSince[c.Reason]
	if !isLawful {
		return nil, errors.New("a block may be rescinded only for one of the reasons error, misrepresentation and benefit")
	}
	k, err := c.namedBlock()
	if err != nil {
		return nil, err
	}
	told := "The block on this record was rescinded on " + words.Day(c.now) + ". The account may be reported again."
	var notices []store.LogEntry
	for i, ref := range k.Items {
		bar, err := barred.Get(ctx, c.Store, barID(k, i))
		if err != nil {
			return nil, err
		}
		if bar == nil { // An earlier try lifted it.
			notices = append(notices, c.notice(k, notice.BlockRescinded, ref, new(record.Record), told))
			continue
		}
		notices = append(notices, c.notice(k, notice.BlockRescinded, bar.Ref(), &bar.Record, told))
		if err := c.Records.Unbar(ctx, bar.ID); err != nil {
			return nil, err
		}
	}
	k.EndedAt, k.EndedBy, k.Reason = c.now, c.user, c.Reason
	return k, k.Save(ctx, c.Store, said("Rescinded", k)+", since "+since, notices...)
}

// namedBlock returns the block with the request's ID, or on its record, or else the consumer's only one.
func (c *change) namedBlock() (*protection.Kept, error) {
	blocks := c.current()
	for _, k := range blocks {
		if k.ID == c.ID || c.ID == "" && slices.Contains(k.Items, c.Record) {
			return k, nil
		}
	}
	if len(blocks) != 1 {
		return nil, fmt.Errorf("%s has %s: name a record that is blocked", c.person.name, words.Count(len(blocks), "block"))
	}
	return blocks[0], nil
}
