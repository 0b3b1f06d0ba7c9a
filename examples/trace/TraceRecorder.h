// Keep one in your game mode. Call Record at each network tick, and Save from EndPlay.
// Positions are in centimetres, so give trace unit=cm.
#pragma once

#include "CoreMinimal.h"
#include "EngineUtils.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

struct FTraceRecorder
{
    FString Rows = TEXT("tick,entity,pos_x,pos_y,pos_z,rot_x,rot_y,rot_z,rot_w\n");
    int32 Tick = 0;

    void Record(UWorld* World)
    {
        for (TActorIterator<AActor> Actor(World); Actor; ++Actor)
        {
            if (!Actor->IsReplicatingMovement()) continue;
            const FVector P = Actor->GetActorLocation();
            const FQuat Q = Actor->GetActorQuat();
            Rows += FString::Printf(TEXT("%d,%u,%f,%f,%f,%f,%f,%f,%f\n"), Tick, Actor->GetUniqueID(), P.X, P.Y, P.Z, Q.X, Q.Y, Q.Z, Q.W);
        }
        Tick++;
    }

    void Save() const { FFileHelper::SaveStringToFile(Rows, *(FPaths::ProjectSavedDir() / TEXT("trace.csv"))); }
};
