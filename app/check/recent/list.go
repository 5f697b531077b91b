package recent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

const (
	usualPage, longestPage = 50, 1000
	// A search stops after so many notes, and says where to go on.
	mostSearched  = 20_000
	longestSearch = 200
	// Another desk's clock may be this far ahead.
	clockSlack = 24 * time.Hour
)

// ErrQuery says that a list cannot be given as it was asked for.
var ErrQuery = errors.New("the checks cannot be listed")

// Query chooses checks. Its zero value asks for the latest that the caller made one at a time.
type Query struct {
	// Text is the start of any of a party's names or IDs, a birth date, the last four digits of a tax ID, or several of
	// those. It is sought in batches too. A whole inquiry ID finds any of the bank's checks, of any age.
	Text string `json:"text,omitempty"`
	// Everyone asks for the checks of all the users of the caller's bank.
	Everyone bool `json:"everyone,omitempty"`
	// Batches asks for the checks that came many at a time, as from a file.
	Batches bool `json:"batches,omitempty"`
	// Before is the Next of an earlier page.
	Before string `json:"before,omitempty"`
	// Limit is 50 by default, and at most 1,000.
	Limit int `json:"limit,omitempty"`
}

// Page is some checks, the latest first.
type Page struct {
	Checks []Check `json:"checks"`
	// Next is empty on the last page. A search of a very long list may give it with few checks, or none.
	Next string `json:"next,omitempty"`
	// Incomplete says that some minute had too many checks to list them all.
	Incomplete bool `json:"incomplete,omitempty"`
}

// List returns a page of checks, from an index, so it takes no longer for all that others have logged.
func List(ctx context.Context, s *store.Store, q Query) (page Page, _ error) {
	who, err := caller.From(ctx)
	if err != nil {
		return page, err
	}
	q.Text = strings.TrimSpace(q.Text)
	if len(q.Text) > longestSearch {
		return page, fmt.Errorf("%w: a search has at most %d characters", ErrQuery, longestSearch)
	}
	ids := []string{strings.ToLower(q.Text)}
	if isID := new(store.ID).UnmarshalText([]byte(q.Text)) == nil; !isID {
		ids, err = q.find(ctx, s, who, &page)
		if err != nil {
			return Page{}, err
		}
	}
	page.Checks = make([]Check, len(ids))
	err = parallel.Each(ctx, len(ids), func(ctx context.Context, i int) (err error) {
		page.Checks[i], err = checkOf(ctx, s, ids[i])
		return err
	})
	if err != nil {
		return Page{}, err
	}
	page.Checks = slices.DeleteFunc(page.Checks, func(c Check) bool { return c.ID == "" })
	if slices.ContainsFunc(page.Checks, func(c Check) bool { return c.Officer != who.User }) {
		detail := fmt.Sprintf("%s, among the bank's checks: %d found", cmp.Or(q.Text, "Anyone"), len(page.Checks))
		if err := audit.Record(ctx, s, audit.Search, detail); err != nil {
			return Page{}, err
		}
	}
	return page, nil
}

func (q *Query) lists(who caller.Caller, role access.Role) (lists []list) {
	user, banks := who.User, []string{who.Bank}
	if q.Everyone {
		user = ""
	} else if role == access.Owner && who.Bank != "" { // who may have checked before saying where they work
		banks = append(banks, "")
	}
	for _, bank := range banks {
		lists = append(lists, list{bank, user, q.Batches})
		if q.Text != "" && !q.Batches {
			lists = append(lists, list{bank, user, true})
		}
	}
	return lists
}

// placeOf says where a line is in a list, as a text that sorts with the oldest first.
func placeOf(note *stored.RecentChecks, line int) string {
	return fmt.Sprintf("%016x-%s-%04x", note.At.Read().UnixMicro(), note.Lines[0].Inquiry, line)
}

// find returns the IDs of a page's checks, and says on the page where the next begins.
func (q *Query) find(ctx context.Context, s *store.Store, who caller.Caller, page *Page) (ids []string, _ error) {
	now := time.Now()
	until := now.Add(clockSlack).UnixMicro()
	if q.Before != "" {
		if _, err := fmt.Sscanf(q.Before, "%16x-", &until); err != nil {
			return nil, fmt.Errorf("%w: before takes the next of an earlier page", ErrQuery)
		}
	}
	sought, limit := searchFor(q.Text), min(cmp.Or(max(q.Limit, 0), usualPage), longestPage)
	if q.Text != "" && len(sought) == 0 {
		return nil, nil
	}
	searched := 0
	w := walk{store: s, lists: q.lists(who, access.From(ctx).Role), until: time.UnixMicro(until).Unix()}
	w.visit = func(note *stored.RecentChecks) (more bool) {
		for i := range slices.Backward(note.Lines) {
			if !sought.finds(&note.Lines[i]) || q.Before != "" && placeOf(note, i) >= q.Before {
				continue
			}
			if len(ids) == limit {
				page.Next = placeOf(note, i+1)
				return false
			}
			ids = append(ids, note.Lines[i].Inquiry)
		}
		searched++
		if searched > mostSearched && note.At.Read().UnixMicro() < until {
			page.Next = placeOf(note, 0)
		}
		return page.Next == ""
	}
	_, err := w.between(ctx, now.Add(-life).Unix(), now.Add(clockSlack).Unix(), spans)
	page.Incomplete = w.incomplete
	return ids, err
}
