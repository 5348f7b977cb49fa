# Completes regionlab and regionlab-gui in PowerShell. The programs say what fits; this only asks them.

Register-ArgumentCompleter -Native -CommandName regionlab, regionlab-gui, regionlab.exe, regionlab-gui.exe -ScriptBlock {
    param($typed, $line, $cursor)
    $words = @($line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } |
        ForEach-Object { $_.Extent.Text.Trim('"', "'") })
    # Before 7.3, PowerShell drops an empty argument unless it is spelt with quotes.
    $last = if ($typed -or $PSNativeCommandArgumentPassing -in 'Standard', 'Windows') { $typed } else { '""' }
    $arguments = @('--complete') + @($words | Select-Object -Skip 1) + $last
    $kind, $offers = @(& $words[0] @arguments 2>$null)
    foreach ($offer in $offers) {
        $word, $meaning = $offer -split "`t", 2
        [Management.Automation.CompletionResult]::new($word, $word, 'ParameterValue', "$meaning ")
    }
    # Where nothing is offered, PowerShell turns to paths by itself.
    if ($offers -and $kind -ne 'words') { [Management.Automation.CompletionCompleters]::CompleteFilename($typed) }
}
