package cli

import "github.com/spf13/cobra"

func consumerCommand(s *shell) *cobra.Command {
	command := &cobra.Command{
		Use:     "consumer",
		Short:   "Find a consumer, disclose or freeze their file, place an alert or block a record",
		Example: "  namesake consumer file BANK03/R12 --out file.pdf",
	}
	for _, build := range consumerCommands {
		command.AddCommand(build(s))
	}
	return command
}

var consumerCommands = []func(*shell) *cobra.Command{
	consumerFindCommand, consumerFileCommand, freezeCommand, unfreezeCommand, consumerAlertCommand, blockCommand,
	unblockCommand, protectionsCommand, confirmCommand,
}
