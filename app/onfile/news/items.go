package news

import (
	"slices"
	"time"

	"namesake/app/onfile/loads"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/update"
	"namesake/store/stored"
)

// OfLoad returns the news in some of a load's writes.
func OfLoad(kept *stored.Load, writes []*loads.Write) []Item {
	switch {
	case kept.Baseline:
		return nil
	case loads.Kind(kept.Kind) == loads.Removal:
		return OfUndo(writes)
	case loads.Kind(kept.Kind) != loads.OfRows: // Alerts follow the records that move.
		return nil
	}
	isFirstLoad := map[string]bool{}
	for i := range kept.Sources {
		before := &kept.Sources[i].Before
		isFirstLoad[before.Name] = len(before.LoadedAt) == 0
	}
	var items []Item
	for _, write := range writes {
		item, matters := compare(write.Before.Record, write.After.Record)
		// A record without an ID of its own is added anew whenever any of its values changes.
		mayBeOld := len(item.Gained) > 0 && write.Before.Record == nil &&
			(isFirstLoad[write.Source] || write.After.Record.HasRowID())
		if mayBeOld && closedLongAgo(write.After.Record) {
			item.Gained = slices.DeleteFunc(item.Gained, func(code string) bool { return code == risk.FraudClosure })
		}
		if matters {
			items = append(items, item)
		}
	}
	return items
}

// OfUndo returns the news in some writes that report nothing new, though they may bring back what was withdrawn.
func OfUndo(writes []*loads.Write) (items []Item) {
	for _, write := range writes {
		if item, matters := compare(write.Before.Record, write.After.Record); matters {
			items = append(items, Item{Ref: item.Ref})
		}
	}
	return items
}

// OfDeletion returns the news in the deletion of some records.
func OfDeletion(records []*record.Record) (items []Item) {
	for _, r := range records {
		if item, matters := compare(r, nil); matters {
			items = append(items, item)
		}
	}
	return items
}

// compare takes a record before and after a write. Either may be nil.
func compare(before, after *record.Record) (item Item, matters bool) {
	var had []string
	if before != nil {
		had, item.Ref = risk.Reported(before), before.Ref()
	}
	if after == nil {
		return item, len(had) > 0
	}
	has := risk.Reported(after)
	item.Ref, matters = after.Ref(), len(had)+len(has) > 0
	if len(had) > 0 && !isSomeoneElse(before, after) {
		has = slices.DeleteFunc(has, func(code string) bool { return slices.Contains(had, code) })
	}
	item.Gained = has
	return item, matters
}

func isSomeoneElse(before, after *record.Record) bool {
	return update.Judge(&before.Identity, &after.Identity) == update.Stranger
}

func closedLongAgo(r *record.Record) bool {
	now := time.Now()
	latest := normalise.ClosingOf(r, now).Last
	return !latest.IsZero() && latest.AddDate(1, 0, 1).Before(now)
}
