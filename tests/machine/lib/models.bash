# SPDX-License-Identifier: GPL-2.0
# Each model is a CPU of QEMU's and a core of the plugin's (plugin/cores.c).
# shellcheck disable=SC2034 # The caller uses the variables.

# choose_model MODEL: sets qemu_cpu, avx512, plugin_options and default_kernel.
choose_model() {
	local skx=Skylake-Server-noTSX-IBRS core seed=${1#*:}

	default_kernel=6.1
	# 1: AVX-512; 2: and BF16; 3: and FP16.
	avx512=0
	case $1 in
	zen1) qemu_cpu=EPYC core=zen1 ;;
	zen2) qemu_cpu=EPYC-Rome core=zen2 ;;
	zen3) qemu_cpu=EPYC-Milan core=zen2 ;;
	zen4) qemu_cpu=EPYC-Genoa core=zen4 avx512=2 ;;
	zen5) qemu_cpu=EPYC-Turin,model=2 core=zen5 avx512=2 ;;
	ivb) qemu_cpu=IvyBridge core=ivy-bridge ;;
	haswell) qemu_cpu=Haswell-noTSX core=haswell ;;
	skx) qemu_cpu=$skx core=skylake avx512=1 ;;
	skx-tsx) qemu_cpu=$skx core=skylake-tsx avx512=1 ;;
	icx) qemu_cpu=Icelake-Server-noTSX,model=106 core=icelake avx512=1 ;;
	spr) qemu_cpu=SapphireRapids core=sapphire-rapids avx512=3 ;;
	hybrid)
		qemu_cpu='Skylake-Client-noTSX-IBRS,model=170,level=35,model-id=Meteor Lake'
		core=redwood-cove,upper-core=crestmont
		default_kernel=6.12
		;;
	nopmu) qemu_cpu=$skx core=none ;;
	noavx) qemu_cpu=EPYC,avx=off,avx2=off,fma=off,f16c=off core=zen1 ;;
	zen5-unnamed) qemu_cpu=EPYC-Turin,model=244,model-id=Unnamed core=zen5 avx512=2 ;;
	skx-unnamed) qemu_cpu=$skx,model=250,model-id=Unnamed core=skylake avx512=1 ;;
	invented-amd:*) qemu_cpu=EPYC-Genoa,family=29,model=1,model-id=Invented ;;&
	invented-intel:*) qemu_cpu=$skx,model=251,model-id=Invented ;;&
	invented-amd:* | invented-intel:*)
		[[ $seed =~ ^[0-9]+$ ]] || die "the seed in '$1' is not a number"
		core=${1%%:*},seed=$seed
		;;
	*) die "no model '$1'; docs/contributing.md lists them" ;;
	esac
	plugin_options=core=$core
}
