#include "SpumeComponents.h"

#include "Components/PrimitiveComponent.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

void USpumeHeightsComponent::BeginPlay()
{
    Super::BeginPlay();
    int32 Count = 0;
    for (const char* Name : spume::Heights::FILES)
    {
        TArray<uint8> Bytes;
        const FString Path = FPaths::ProjectContentDir() / Folder / FString(Name);
        Count += FFileHelper::LoadFileToArray(Bytes, *Path, FILEREAD_Silent) && Heights.add(Bytes.GetData(), Bytes.Num());
    }
    ensureMsgf(Count > 0, TEXT("There are no Spume heights in Content/%s."), *Folder);
}

// Unreal's X, Y and Z are Spume's X, Z and Y, in centimetres.
double USpumeHeightsComponent::HeightAt(FVector Point) const
{
    const FVector Origin = GetOwner()->GetActorLocation();
    const FVector Metres = (Point - Origin) / 100.0;
    const float Time = float(GetWorld()->GetTimeSeconds());
    return Origin.Z + 100.0 * Heights.height_at(float(Metres.X), float(Metres.Y), Time, float(PatchShift.X), float(PatchShift.Z));
}

USpumeFloatComponent::USpumeFloatComponent()
{
    PrimaryComponentTick.bCanEverTick = true;
    PrimaryComponentTick.TickGroup = TG_PrePhysics;
}

void USpumeFloatComponent::TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
    // Water lifts a float that is far under it by no more than this many times its share of the weight.
    constexpr double MostLift = 3.0;

    Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
    UPrimitiveComponent* Body = Cast<UPrimitiveComponent>(GetAttachParent());
    const USpumeHeightsComponent* Water = Ocean ? Ocean->FindComponentByClass<USpumeHeightsComponent>() : nullptr;
    if (!Body || !Water || !Body->IsSimulatingPhysics())
    {
        return;
    }
    const TInlineComponentArray<USpumeFloatComponent*> Floats(GetOwner());
    const FVector Position = GetComponentLocation();
    const double Sunk = FMath::Clamp((Water->HeightAt(Position) - Position.Z) / Draft, 0.0, MostLift);
    const FVector Drag = Body->GetPhysicsLinearVelocityAtPoint(Position) * (FMath::Min(Sunk, 1.0) * Damping);
    const FVector Lift(0.0, 0.0, -Sunk * GetWorld()->GetGravityZ());
    Body->AddForceAtLocation((Lift - Drag) * (Body->GetMass() / Floats.Num()), Position);
}
