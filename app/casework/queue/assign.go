package queue

import (
	"context"
	"slices"
	"strings"

	"namesake/app/casework/colleague"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/matching/words"
	"namesake/store"
)

// Colleagues lists those to whom the caller can assign a case.
func Colleagues(ctx context.Context, s *store.Store, id string) ([]colleague.Colleague, error) {
	c, err := GetOwn(ctx, s, id)
	if err != nil {
		return nil, err
	}
	return c.colleagues(ctx, s)
}

func (c *Case) colleagues(ctx context.Context, s *store.Store) ([]colleague.Colleague, error) {
	member := &access.Grant{Role: access.Investigator, Caller: caller.Caller{Bank: c.Bank}}
	if !c.IsSeenBy(member) || c.isAboutGuessing() {
		return colleague.Reaching(ctx, s, "")
	}
	return colleague.Reaching(ctx, s, c.Bank)
}

// assign gives the case to a colleague who can work it. That sends it back to its bank, if they are that bank's.
func (c *Case) assign(ctx context.Context, s *store.Store, who caller.Caller, change *Change) error {
	colleagues, err := c.colleagues(ctx, s)
	if err != nil {
		return err
	}
	var names []string
	for _, one := range colleagues {
		names = append(names, one.User)
	}
	to := strings.TrimSpace(change.To)
	place := slices.Index(names, to)
	if place < 0 {
		place = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, to) })
	}
	if place < 0 {
		const longestList = 300
		return Refuse("nobody called %.60q can work this case. It can go to %s",
			to, words.Shorten(strings.Join(names, ", "), longestList))
	}
	event := Event{Action: Assign, Note: change.Note, To: names[place], ToMember: colleagues[place].Bank != ""}
	c.giveTo(event.To)
	c.Escalated = c.Escalated && !event.ToMember
	return c.record(ctx, s, who, event)
}

// giveTo leaves a case that awaits more ID waiting.
func (c *Case) giveTo(user string) {
	c.Owner = user
	if c.State != AwaitingID {
		c.State = Taken
	}
}
