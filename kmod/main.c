// SPDX-License-Identifier: GPL-2.0
/*
 * fpmsr counts events for the calling thread by its own MSR accesses, on counters borrowed from
 * perf. Any user's lookup of the family can load it, so loading touches no hardware.
 */
#include <linux/module.h>
#include <net/genetlink.h>

#include "client.h"
#include "netlink.h"

static int __init fpmsr_init(void)
{
	int err;

	err = fpmsr_clients_init();
	if (err)
		return err;

	err = fpmsr_netlink_init();
	if (err)
		fpmsr_clients_exit();
	return err;
}

static void __exit fpmsr_exit(void)
{
	fpmsr_netlink_exit();
	fpmsr_clients_exit();
}

module_init(fpmsr_init);
module_exit(fpmsr_exit);

MODULE_DESCRIPTION("Count CPU events through the MSRs, on counters leased from perf");
MODULE_LICENSE("GPL");
MODULE_VERSION(FPMSR_VERSION);
MODULE_ALIAS_GENL_FAMILY(FPMSR_FAMILY_NAME);
