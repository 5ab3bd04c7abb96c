#!/usr/bin/env bash
# usage: csharp.sh BUILD_FOLDER, with dotnet on the path
# Builds the binding, its tests and its sample, and runs them on that build's shared library.
# shellcheck source=../support/testing.sh
source "$(dirname "$0")/../support/testing.sh"
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_HOME=$scratch
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 LD_LIBRARY_PATH=$build/lib
# A copy, so that the checkout gets no bin and obj folders. Nothing needs a package.
mkdir bindings tests
cp -r "$root/bindings/csharp" bindings
cp -r "$root/tests/csharp" tests
echo '<configuration><packageSources><clear /></packageSources></configuration>' >nuget.config
for project in tests/csharp bindings/csharp/Sample; do
    dotnet build "$project" --disable-build-servers --verbosity quiet -p:NuGetAudit=false --output out
done
for project in tests/csharp bindings/csharp/{Likeness,Sample}; do
    dotnet format whitespace "$project" --folder --exclude "$project/obj" --verify-no-changes
done

dotnet out/Tests.dll "$fixtures"
expect "the sample" $'6 vertices, 2.25 m tall\n4 triangles, texture side 0\n2 joints' \
    "$(dotnet out/Sample.dll "$puppet" "$root/tests/c/tall.json" | head -n 3)"
dotnet out/Sample.dll "$build/share/likeness/character.glb" "$root/presets/mara.json" >mara.txt
grep -q '^eyeBlinkLeft moves [1-9]' mara.txt
